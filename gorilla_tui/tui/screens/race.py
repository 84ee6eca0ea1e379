"""A gorilla is showing."""

from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.reveal import Reveal


class Race(GameScreen):
    BINDINGS: ClassVar[Bindings] = [key("g", "call")]
    COVERS = True

    def compose(self) -> ComposeResult:
        yield Reveal(self.state)

    def rehearse(self) -> tuple[()]:
        self.query_one(Reveal).rehearse()
        return ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.table.scene.view
        return view is not None and view.may_call
