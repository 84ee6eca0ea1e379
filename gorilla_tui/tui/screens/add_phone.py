"""Adding a phone: the code to scan, who has arrived, and what to do if one can't."""

import sys
from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult

from gorilla_tui.doctor.advice import for_phones
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.menus import open_here
from gorilla_tui.state.phones import takes_phones
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, control_key, key
from gorilla_tui.tui.screens.menu import MenuScreen
from gorilla_tui.tui.widgets.join_code import JoinCodeView
from gorilla_tui.tui.widgets.key_bar import KeyBar


class AddPhoneScreen(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        control_key("escape"),
        key("t", "trouble", N_("It won't connect")),
        key("escape,q", "close", N_("Back")),
    ]

    def compose(self) -> ComposeResult:
        yield JoinCodeView(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        self.state.inviting = False

    def stays_open(self) -> bool:
        return not (self.table.scene.solo or self.table.needs_the_screen)

    def controls_with_keys(self) -> Iterable[Control]:
        return [*self.control_set.replies, *self.listed(), *super().controls_with_keys()]

    def listed(self) -> Iterable[Control]:
        """At home, Enter goes to a table, where the code stays on show."""
        steps = [
            control for control in self.control_set.controls if control.id in ("deal", "cancel")
        ]
        if not takes_phones(self.table.scene):
            steps = [replace(row, key="enter") for row in self.control_set.items[:1]]
        return [*steps, *open_here(self.state)]

    async def action_use(self, id: str) -> None:
        offered = (control for control in self.controls_with_keys() if control.id == id)
        if control := next(offered, None):
            await self.use(control)

    async def action_trouble(self) -> None:
        await self.open("PhoneTrouble")


class PhoneTroubleScreen(MenuScreen):
    def contents(self) -> ControlSet:
        text = " ".join(map(_, for_phones(sys.platform)))
        return ControlSet(title=_("If a phone can't connect"), text=text)
