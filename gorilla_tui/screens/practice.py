"""The real table, with a coach's words above it."""

from collections.abc import Collection
from typing import ClassVar

from gorilla_tui.screens.base import Bindings, key
from gorilla_tui.screens.table import GAME_KEYS, Playing
from gorilla_tui.text.language import N_
from gorilla_tui.widgets.board import LearnersBoard
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.confetti import draw_confetti
from net.api.intents import PlaySolo


class Practice(Playing):
    BOARD = LearnersBoard
    BINDINGS: ClassVar[Bindings] = [
        *GAME_KEYS,
        key("s", "solo", N_("Play against bots")),
        key("escape,q", "close", N_("Back")),
        key("n", "skip", N_("Next")),
    ]

    @property
    def _finished(self) -> bool:
        return self.state.coach is not None and self.state.coach.finished

    def lit(self) -> Collection[str]:
        if (coach := self.state.coach) is None or coach.passed:
            return ["solo"]
        wanted = self.active_bindings.get(coach.lesson.key)
        return [wanted.binding.action] if wanted else []

    def overlay(self, canvas: Canvas) -> None:
        super().overlay(canvas)
        if self._finished and self.state.animated:
            draw_confetti(canvas, self.table.effects.won_at)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action not in ("close", "more_keys") and self._finished != (action == "solo"):
            return False
        return super().check_action(action, parameters)

    def action_skip(self) -> None:
        if coach := self.state.coach:
            coach.start(coach.number + 1)

    def action_close(self) -> None:
        self.state.end_practice()

    def action_solo(self) -> None:
        self.state.end_practice()
        self.send(PlaySolo())
