"""The screens for adding a phone: the QR code to scan, and help for a phone that cannot connect."""

import sys
from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult

from gorilla_tui.doctor.advice import phone_advice
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.home import rows_for_phones
from gorilla_tui.state.controls.menus import open_here
from gorilla_tui.state.phones import takes_phones
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, control_key, key
from gorilla_tui.tui.screens.menu import MenuScreen
from gorilla_tui.tui.widgets.join_code import JoinCodeView
from gorilla_tui.tui.widgets.key_bar import KeyBar


class AddPhoneScreen(GameScreen):
    """The screen with the QR code that a phone scans to join, and the phones that have joined."""

    BINDINGS: ClassVar[Bindings] = [
        control_key("escape"),
        key("t", "phone_help", N_("It won't connect")),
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
        return [*self.control_set.replies, *self.key_bar_controls(), *super().controls_with_keys()]

    def key_bar_controls(self) -> Iterable[Control]:
        """Return the controls for the next step, and for opening the page on this laptop.

        Until the laptop is at a table that phones can join, Enter uses the first of home's rows
        that leads to such a table. The QR code stays on show.
        """
        steps = [each for each in self.control_set.controls if each.id in ("deal", "cancel")]
        if not takes_phones(self.table.scene):
            rows = rows_for_phones(self.state, self.control_set.items)
            steps = [replace(row, key="enter") for row in rows[:1]]
        return [*steps, *open_here(self.state)]

    async def action_use(self, id: str) -> None:
        matching = (control for control in self.controls_with_keys() if control.id == id)
        if control := next(matching, None):
            await self.use(control)

    async def action_phone_help(self) -> None:
        await self.open("PhoneHelp")


class PhoneHelpScreen(MenuScreen):
    """A dialog that lists the usual reasons why a phone cannot connect to the laptop."""

    def contents(self) -> ControlSet:
        return ControlSet(title=_("If a phone can't connect"), text=phone_advice(sys.platform))
