"""Why can't we see each other?"""

from textual.worker import Worker

from gorilla_tui.state.controls import Control, ControlSet, InfoScreen
from gorilla_tui.state.controls.control import menu
from gorilla_tui.text.language import _
from gorilla_tui.tui.screens.menu import MenuScreen


class DoctorScreen(MenuScreen):
    _examining: Worker[str] | None = None

    def contents(self) -> ControlSet:
        title = _("Why can't we see each other?")
        if not (self._examining and (advice := self._examining.result)):
            return menu(title, text=_("Checking the network. This takes a few seconds…"))
        again = Control("again", _("Check again"), self._examine, key="t", keeps_menu_open=True)
        phones = Control(
            "phone trouble", _("If a phone can't connect"), opens=InfoScreen.PHONE_TROUBLE
        )
        return menu(title, again, self.control_set.find("address"), phones, text=advice)

    def enter(self) -> None:
        self._examine()
        super().enter()

    def _examine(self) -> None:
        self._examining = self.run_worker(self._diagnose, thread=True, exclusive=True)

    def on_worker_state_changed(self) -> None:
        self.redraw()

    def _diagnose(self) -> str:
        from gorilla_tui.doctor.diagnosis import diagnose  # zeroconf is slow to import

        return diagnose(self.state.typed_address, self.state.interface).advice
