"""The screen of a race."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult

from gorilla_tui.state.controls import Control
from gorilla_tui.state.controls.game import call
from gorilla_tui.tui.screens.base import GameScreen
from gorilla_tui.tui.widgets.reveal import GorillaReveal


class RaceScreen(GameScreen):
    """The screen that covers all others during a race, showing the gorilla or the twins."""

    IS_OVERLAY = True

    def compose(self) -> ComposeResult:
        yield GorillaReveal(self.state)

    def prepare_pictures(self) -> Iterable[Callable[[], object]]:
        return self.query_one(GorillaReveal).prepare_pictures()

    def controls_with_keys(self) -> Iterable[Control]:
        view = self.table.scene.view
        return [call(view)] if view and view.may_call else []
