"""The screen that Play alone opens, on which the player chooses a stop of their journey."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult

from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.solo_levels import TOP_LEVEL
from gorilla_tui.text.language import N_, NP_
from gorilla_tui.tui.screens.base import Bindings, GameScreen, control_key, key
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.road_view import RoadView


class RoadScreen(GameScreen):
    """Shows the bus and the road. Enter plays the highlighted stop, and a digit plays any stop."""

    BINDINGS: ClassVar[Bindings] = [
        key("enter", "choose", NP_("use the highlighted row", "Go")),
        key("left,scroll_up", "move(-1)", N_("Choose")),
        key("right,scroll_down", "move(1)", N_("Choose")),
        key("escape,q", "close", N_("Back")),
        control_key("g"),
    ]

    @property
    def contents(self) -> ControlSet:
        control = self.control_set.find(self.opener)
        return control.opens if control and isinstance(control.opens, ControlSet) else ControlSet()

    @property
    def view(self) -> RoadView:
        return self.query_one(RoadView)

    def compose(self) -> ComposeResult:
        yield RoadView(self.state)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def enter(self) -> None:
        self.view.chosen = next((row.number for row in self.contents.choices if row.lit), 1)

    def follow_state(self) -> None:
        self.view.menu = self.contents

    def highlighted_actions(self) -> Collection[str]:
        return ["choose"]

    def controls_with_keys(self) -> Iterable[Control]:
        return [*self.key_bar_controls(), *self.contents.choices, *super().controls_with_keys()]

    def key_bar_controls(self) -> Iterable[Control]:
        """Return the one row that is not a stop, which changes the way to play."""
        return [replace(row, key="g") for row in self.contents.choices if not row.number]

    async def use(self, control: Control) -> None:
        if control.id.startswith("level "):
            self.action_close()
        await super().use(control)

    async def action_choose(self) -> None:
        await self.action_use(f"level {self.view.chosen}")

    def action_move(self, step: int) -> None:
        self.view.chosen = min(max(self.view.chosen + step, 1), TOP_LEVEL)
