"""Why can't we see each other?"""

from typing import TYPE_CHECKING

from gorilla_tui.screens.menu import Choice, Menu
from gorilla_tui.screens.prompt import AddressPrompt
from gorilla_tui.text.language import _

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp


class Doctor(Menu):
    width = 72

    def __init__(self, app: "GorillaApp") -> None:
        super().__init__(app)
        self._advice: str | None = None
        self._examine()

    def title(self) -> str:
        return _("Why can't we see each other?")

    def text(self) -> str:
        return self._advice or _("Checking the network. This takes a few seconds…")

    def choices(self) -> list[Choice]:
        if self._advice is None:
            return []
        return [
            Choice(_("Check again"), self._examine, "d"),
            Choice(_("Type an address"), self.closing(self.opens(AddressPrompt)), "a"),
        ]

    def _examine(self) -> None:
        self._advice = None
        self.app.run_worker(self._diagnose, thread=True)

    def _diagnose(self) -> None:
        from gorilla_tui.doctor.diagnosis import diagnose

        self._advice = diagnose(self.app.player.typed_address, self.app.interface).advice
        self.app.call_later(self.app.director.repaint)
