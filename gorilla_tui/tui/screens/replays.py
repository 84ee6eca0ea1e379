"""Past games: a list, and a viewer with every hand open."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.timer import Timer

from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.replay import Replay, load
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.screens.menu import Menu
from gorilla_tui.tui.widgets.choice_list import Choice
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.replay_view import ReplayView

PACE = 1.0  # seconds a move, while playing


class Replays(Menu):
    HEADING = N_("Replays")
    _listed: Sequence[Choice] = ()

    def enter(self) -> None:
        self._listed = [_choice(path) for path in self.state.saves.finished()]
        super().enter()

    def text(self) -> str:
        return "" if self._listed else _("Games that you finish will be here.")

    def choices(self) -> list[Choice]:
        return list(self._listed)

    async def action_view(self, path: str) -> None:
        try:
            replay = load(Path(path))
        except SaveError as error:
            self.state.warn(str(error))
        else:
            await GameScreen.open(self, Viewer(self.state, replay))  # to come back to the list


def _choice(path: Path) -> Choice:
    action = f"view({str(path)!r})"
    try:
        replay = load(path)
    except SaveError:
        return Choice(action, path.name, "×")
    winner = None if replay.bot_won else replay.steps[-1].game.turn
    names = (m.name + " ★" * (seat == winner) for seat, m in enumerate(replay.setup.seats))
    note = f"{words.date(replay.saved_at)} {'✓' if replay.honest else '!'}"
    return Choice(action, ", ".join(names), note)


class Viewer(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        key("left,scroll_up", "step(-1)", N_("Previous")),
        key("right,scroll_down", "step(1)", N_("Next")),
        key("enter,space", "play", N_("Play")),
        key("enter,space", "step(0)", N_("Pause")),
        key("up", "race(-1)", N_("Race")),
        key("down", "race(1)", N_("Race")),
        key("escape,q", "close", N_("Back")),
        key("home", "go(0)", "|◄", show=False),
        key("end", "go(-1)", "►|", show=False),
    ]

    def __init__(self, state: AppState, replay: Replay) -> None:
        super().__init__(state)
        self._view = ReplayView(state, replay)
        self._playing: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._view
        yield KeyBar(self.state)

    def lit(self) -> Collection[str]:
        return ["play", "step(0)"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "play" or self._playing is None

    def action_go(self, step: int) -> None:
        """Also stops playing. As in a list, -1 is the last."""
        self._view.step = step % (self._view.last + 1)
        if self._playing:
            self._playing.stop()
            self._playing = None

    def action_step(self, steps: int) -> None:
        self.action_go(min(max(self._view.step + steps, 0), self._view.last))

    def action_race(self, way: int) -> None:
        races, step = list(self._view.races)[::way], self._view.step
        self.action_go(next((n for n in races if (n - step) * way > 0), (*races, step)[0]))

    def action_play(self) -> None:
        self._view.step %= max(self._view.last, 1)
        self._playing = self.set_timer(PACE, self._play_on)

    def _play_on(self) -> None:
        if self._playing:
            self.action_step(1)
            if self._view.step < self._view.last:
                self.action_play()
            self.redraw()
