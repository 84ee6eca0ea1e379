"""Adding a phone: the code to scan, who has arrived, and what to do if one can't."""

import sys
from collections.abc import Collection
from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.doctor.advice import for_phones
from gorilla_tui.state.phones import Answer, Invite
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, key
from gorilla_tui.tui.screens.between_games import BetweenGames
from gorilla_tui.tui.screens.menu import Menu
from gorilla_tui.tui.widgets.invitation import InvitationView
from gorilla_tui.tui.widgets.key_bar import KeyBar
from net.model.table import Phase


class AddPhone(BetweenGames):
    BINDINGS: ClassVar[Bindings] = [
        key("y", "answer(True)", N_("Yes")),
        key("n", "answer(False)", N_("No")),
        key("enter", "deal", N_("Deal")),
        key("x", "cancel", N_("Wait!")),
        key("d", "open('PhoneTrouble')", N_("It won't connect")),
        key("escape,q", "close", N_("Back")),
    ]

    def compose(self) -> ComposeResult:
        yield InvitationView(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        self.state.inviting = False
        self.state.ask_phones(Invite())

    def stays_open(self) -> bool:
        """Until there are cards to show."""
        return self.state.may_invite and not (self.table.scene.view or self.table.scene.waiting)

    def lit(self) -> Collection[str]:
        return ["deal"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        table = self.table.scene.table
        if action == "deal" and table and table.phase is Phase.PLAYING:
            return False
        return (
            bool(self.table.claim)
            if action == "answer"
            else super().check_action(action, parameters)
        )

    def action_answer(self, agreed: bool) -> None:
        if self.table.claim:
            self.state.ask_phones(Answer(self.table.claim, agreed))
        if self.table.scene.view:
            self.action_close()


class PhoneTrouble(Menu):
    HEADING = N_("If a phone can't connect")

    def text(self) -> str:
        return " ".join(map(_, for_phones(sys.platform)))
