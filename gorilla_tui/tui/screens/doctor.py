"""Why can't we see each other?"""

from typing import ClassVar

from textual.worker import Worker

from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings
from gorilla_tui.tui.screens.menu import MENU_KEYS, Menu, row


class Doctor(Menu):
    HEADING = N_("Why can't we see each other?")
    BINDINGS: ClassVar[Bindings] = [
        row("d", "examine", N_("Check again")),
        row("a", "open('AddressPrompt')", N_("Type an address")),
        row("p", "open('PhoneTrouble')", N_("If a phone can't connect")),
        *MENU_KEYS,
    ]
    _examining: Worker[str] | None = None

    @property
    def _advice(self) -> str | None:
        return self._examining.result if self._examining else None

    def text(self) -> str:
        return self._advice or _("Checking the network. This takes a few seconds…")

    def enter(self) -> None:
        self.action_examine()
        super().enter()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("examine", "open") or self._advice is not None

    def action_examine(self) -> None:
        self._examining = self.run_worker(self._diagnose, thread=True, exclusive=True)

    def on_worker_state_changed(self) -> None:
        self.redraw()

    def _diagnose(self) -> str:
        from gorilla_tui.doctor.diagnosis import diagnose  # zeroconf is slow to import

        return diagnose(self.state.player.typed_address, self.state.interface).advice
