"""Stands between a front end and the services, so that home can be painted before they load."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gorilla_tui.state.phones import PhoneServiceRequest
from net.api.intents import Intent

if TYPE_CHECKING:
    from gorilla_tui.web.service import PhoneService
    from net.runtime.laptop import Laptop


class LateServices:
    """Keeps a front end's requests until the network and the phones' service run, in their order.

    The first `look_again` calls `start`, which is to load the services and `connect` them. A front
    end looks again once it has painted, and before it handles any key. Only its thread calls this.
    """

    def __init__(self, start: Callable[[], None]) -> None:
        self._start: Callable[[], None] | None = start
        self._services: tuple[Laptop, PhoneService] | None = None
        self._waiting: list[Callable[[Laptop, PhoneService], None]] = []

    def connect(self, laptop: "Laptop", phones: "PhoneService") -> None:
        self._start, self._services = None, (laptop, phones)
        while self._waiting:
            self._waiting.pop(0)(laptop, phones)

    def do(self, intent: Intent) -> None:
        self._request(lambda laptop, _phones: laptop.do(intent))

    def ask_phones(self, request: PhoneServiceRequest) -> None:
        self._request(lambda _laptop, phones: phones.do(request))

    def look_again(self) -> None:
        start, self._start = self._start, None
        if start:
            start()
        self._request(lambda laptop, _phones: laptop.look_again())

    def _request(self, request: Callable[["Laptop", "PhoneService"], None]) -> None:
        if self._services:
            request(*self._services)
        else:
            self._waiting.append(request)
