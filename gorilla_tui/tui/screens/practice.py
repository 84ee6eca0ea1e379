"""The real table, with a coach's words above it."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from textual.app import ComposeResult

from engine.events import Caught
from gorilla_tui.state.hand import in_order, must_draw
from gorilla_tui.state.ladder import game_at
from gorilla_tui.state.lessons import GORILLAS_SEAT
from gorilla_tui.text.language import N_
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.drawing.pointer import draw_pointer
from gorilla_tui.tui.screens.base import MUTE_KEY, Bindings, key
from gorilla_tui.tui.screens.table import GAME_KEYS, Playing
from gorilla_tui.tui.widgets.board import LearnersBoard
from gorilla_tui.tui.widgets.hand import Hand


class Practice(Playing):
    BINDINGS: ClassVar[Bindings] = [
        *GAME_KEYS,
        key("enter,s", "solo", N_("Play against bots")),
        key("escape,q", "close", N_("Back")),
        key("n", "skip", N_("Next")),
        MUTE_KEY,
    ]

    def compose(self) -> ComposeResult:
        yield LearnersBoard(self.state)
        yield from super().compose()

    @property
    def _finished(self) -> bool:
        return self.state.coach is not None and self.state.coach.finished

    def lit(self) -> Collection[str]:
        if (coach := self.state.coach) is None or coach.passed:
            return ["solo"]
        wanted = self.active_bindings.get(coach.lesson.key)
        return [wanted.binding.action] if wanted else []

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        super().overlay(canvases)
        for canvas in canvases:
            if not canvas.before(self.table.refusal.until):  # which the arrow would cover
                self._point(canvas)
            if self._finished and self.state.animated:
                draw_confetti(canvas, self.table.effects.won_at)

    def _point(self, canvas: Canvas) -> None:
        """The gorilla's own screen shows the key that slaps."""
        coach, view = self.state.coach, self.table.scene.view
        if coach is None or view is None or coach.passed:
            return
        board, hand, wanted = self.query_one(LearnersBoard), self.query_one(Hand), coach.lesson.key
        if wanted == "space":
            draw_pointer(canvas, board.ring(view).plates[GORILLAS_SEAT], "watch", from_below=True)
        elif coach.lesson.goal is Caught:
            draw_pointer(canvas, board.ring(view).plates[view.lapsed[0]], wanted, from_below=True)
        elif must_draw(view):
            draw_pointer(canvas, board.ring(view).pile.grow((0, 0, 1, 0)), wanted, from_below=True)
        elif (card := next(iter(view.playable or view.hand), None)) in hand.boxes:
            steps = in_order(view.hand).index(card) - self._cursor.place
            wanted = "left" if steps < 0 else "right" if steps > 0 else wanted
            box = hand.boxes[card]
            draw_pointer(canvas, box.translate(hand.region.offset - (0, box.y)), wanted)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action not in ("close", "more_keys", "mute") and self._finished != (action == "solo"):
            return False
        return super().check_action(action, parameters)

    def action_skip(self) -> None:
        if coach := self.state.coach:
            coach.start(coach.number + 1)

    def action_close(self) -> None:
        self.state.end_practice()

    def action_solo(self) -> None:
        if not self._cursor.is_slip(self.state.pressed_at):  # the winning card's key, twice
            self.state.end_practice()
            self.send(game_at(self.state.player.person.level))
