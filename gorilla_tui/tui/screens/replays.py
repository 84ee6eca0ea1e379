"""The screens for replays: a list of finished games, and a viewer that shows every hand."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.timer import Timer

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.results import published_seed
from gorilla_tui.storage.replay import Replay, from_events, load
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.text import units
from gorilla_tui.text.language import N_, NP_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.screens.menu import MenuScreen
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.replay_view import ReplayView

SECONDS_PER_STEP = 1.0  # How long each step is shown while the replay plays by itself.


class ReplaysScreen(MenuScreen):
    """The dialog that lists this laptop's finished games, and opens the chosen game's replay."""

    _games: Sequence[Control] = ()

    def enter(self) -> None:
        self._games = [_row(path) for path in self.state.saves.finished()]
        super().enter()

    def contents(self) -> ControlSet:
        text = "" if self._games else _("Games that you finish will be here.")
        return ControlSet(title=_("Replays"), text=text, choices=self._games)

    async def use(self, control: Control) -> None:
        if control not in self._games:
            return await super().use(control)
        try:
            replay = load(Path(control.id))
        except SaveError as error:
            return self.state.warnings.append(str(error))
        return await self.open(ReplayViewerScreen(self.state, replay))


def _row(path: Path) -> Control:
    try:
        replay = load(path)
    except SaveError:
        return Control(str(path), path.name, value="×")
    winner = None if replay.bot_won else replay.steps[-1].game.turn
    names = (m.name + (" ★" if seat == winner else "") for seat, m in enumerate(replay.setup.seats))
    note = units.date(replay.saved_at) + ("" if replay.honest else " !")
    return Control(str(path), ", ".join(names), value=note)


class ReplayViewerScreen(GameScreen):
    """The screen that steps through one finished game, by hand or automatically."""

    BINDINGS: ClassVar[Bindings] = [
        key("left,scroll_up", "step(-1)", N_("Previous")),
        key("right,scroll_down", "step(1)", N_("Next")),
        key("enter,space", "play", NP_("start a replay running", "Play")),
        key("enter,space", "step(0)", N_("Pause")),
        key("up", "race(-1)", NP_("jump to a race in a replay", "Race")),
        key("down", "race(1)", NP_("jump to a race in a replay", "Race")),
        key("escape,q,e", "close", N_("Back")),
        key("home", "go(0)"),
        key("end", "go(-1)"),
    ]

    def __init__(self, state: AppState, replay: Replay) -> None:
        super().__init__(state)
        self._view = ReplayView(state, replay)
        self._autoplay_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._view
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def highlighted_actions(self) -> Collection[str]:
        return ["play", "step(0)"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play":
            return self._autoplay_timer is None
        return super().check_action(action, parameters)

    def action_go(self, step: int) -> None:
        """Show a step, and stop playing automatically. Step -1 is the last step."""
        self._view.step = step % (self._view.last + 1)
        if self._autoplay_timer:
            self._autoplay_timer.stop()
            self._autoplay_timer = None

    def action_step(self, steps: int) -> None:
        self.action_go(min(max(self._view.step + steps, 0), self._view.last))

    def action_race(self, direction: int) -> None:
        """Go to the next race, or with -1 to the previous race, wrapping round at the ends."""
        races, step = list(self._view.races)[::direction], self._view.step
        self.action_go(next((n for n in races if (n - step) * direction > 0), (*races, step)[0]))

    def action_play(self) -> None:
        self._view.step %= max(self._view.last, 1)
        self._autoplay_timer = self.set_timer(SECONDS_PER_STEP, self._autoplay_step)

    def _autoplay_step(self) -> None:
        if self._autoplay_timer:
            self.action_step(1)
            if self._view.step < self._view.last:
                self.action_play()
            self.redraw()


class ReplayScreen(ReplayViewerScreen):
    """The viewer that opens from the result, with the game that has just ended."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state, _last_game(state))

    def enter(self) -> None:
        self._view.load(_last_game(self.state))
        self.action_go(0)


def _last_game(state: AppState) -> Replay:
    scene, seed = state.table.scene, published_seed(state.table.scene)
    assert scene.setup and seed  # The control that opens the viewer is disabled without these.
    seat = scene.setup.seat_of(scene.me)
    return from_events(scene.setup, state.table.effects.events, seed, seat, scene.bot_won)
