"""The screen that runs the doctor, which finds out why laptops cannot see each other."""

from textual.worker import Worker

from gorilla_tui.state.controls import Control, ControlSet, InfoScreen
from gorilla_tui.state.controls.control import menu
from gorilla_tui.text.language import _
from gorilla_tui.tui.screens.menu import MenuScreen


class DoctorScreen(MenuScreen):
    """A dialog that checks the network on a worker thread, then shows the doctor's advice."""

    _diagnosis_worker: Worker[str] | None = None

    def contents(self) -> ControlSet:
        title = _("Why can't we see each other?")
        if not (self._diagnosis_worker and (advice := self._diagnosis_worker.result)):
            return menu(title, text=_("Checking the network. This takes a few seconds…"))
        again = Control("again", _("Check again"), self._start_check, key="t", keeps_menu_open=True)
        label = _("If a phone can't connect")
        phones = Control("phone trouble", label, opens=InfoScreen.PHONE_HELP)
        return menu(title, again, self.control_set.find("address"), phones, text=advice)

    def enter(self) -> None:
        self._start_check()
        super().enter()

    def _start_check(self) -> None:
        self._diagnosis_worker = self.run_worker(self._diagnose, thread=True, exclusive=True)

    def on_worker_state_changed(self) -> None:
        self.redraw()

    def _diagnose(self) -> str:
        # This import is delayed, because it loads zeroconf, which is slow.
        from gorilla_tui.doctor.diagnosis import diagnose

        return diagnose(self.state.typed_address, self.state.interface).advice
