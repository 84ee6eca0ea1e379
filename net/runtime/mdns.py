"""Announces this laptop's table over mDNS, and asks for other tables at growing intervals.

Wi-Fi often loses multicast, so any change starts the questions afresh. zeroconf's own
`ServiceBrowser` is not used, because it cannot do that, and reports each table only once.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from zeroconf import (  # type: ignore[attr-defined]  # Some of these are missing from `__all__`.
    DNSOutgoing,
    DNSQuestion,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceInfo

from net.api.scene import Problem
from net.model.fields import Contact, Endpoint
from net.model.summary import TableSummary
from net.runtime.backoff import Backoff
from net.runtime.mdns_sockets import MdnsSockets
from net.runtime.records import SERVICE, MdnsRecords
from net.wire import clock
from net.wire.messages import VERSION
from net.wire.peer_io import Found

REOPEN_INTERVAL = (
    1.0  # A socket that would not open or send is tried again after this many seconds.
)
# zeroconf sends an announcement three times. These are the seconds to wait before each further
# repeat, up to the eight in all that RFC 6762, 8.3 allows.
REPEATS = (1, 2, 4, 8, 16)
_PTR, _INTERNET = 12, 1  # These are DNS's numbers for the record type PTR and the class IN.


class Mdns:
    """The task that announces a table and looks for others, as the last call of `want` asked."""

    def __init__(
        self,
        instance: str,
        is_connected: Callable[[Endpoint], bool],
        on_found: Callable[[Found], None],
        on_problem: Callable[[Problem], None],
    ) -> None:
        """`instance` is the random name to announce under.

        `is_connected` tells whether this laptop has a TCP connection to an endpoint.
        """
        self.records = MdnsRecords(instance, is_connected, self._heard)
        self._instance, self._on_found, self._on_problem = instance, on_found, on_problem
        self._contact: Contact | None = None
        self._looking = False
        self._txt: dict[str, str] | None = None  # The TXT keys to announce, if there is a table.
        self._wake = asyncio.Event()
        self._sockets: MdnsSockets | None = None
        self._reopen_at = math.inf
        self._published: tuple[dict[str, str], AsyncServiceInfo] | None = None
        self._announcing: asyncio.Future[object] | None = None
        self._backoff = Backoff()
        self._questions = 0

    def want(self, contact: Contact, looking: bool, table: TableSummary | None) -> None:
        """Set whether to look for other tables, and which table, if any, to announce."""
        wanted = contact, looking, _txt_record(table) if table else None
        if wanted != (self._contact, self._looking, self._txt):
            self._contact, self._looking, self._txt = wanted
            self.look_again()

    def look_again(self) -> None:
        """Start the questions afresh. However often this is called, they are a second apart."""
        self.records.doubt()
        self._backoff.restart()
        self._wake.set()

    async def run(self) -> None:
        """Open the sockets, announce and ask whenever that is due, until the task is cancelled."""
        try:
            while True:
                self._wake.clear()
                if self._contact and (self._looking or self._txt or self._sockets):
                    await self._do_what_is_due(self._contact)
                due = min(self._reopen_at, self._backoff.due if self._looking else math.inf)
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if due == math.inf else due - clock.now()):
                        await self._wake.wait()
        finally:
            await self._close()

    async def _do_what_is_due(self, contact: Contact) -> None:
        if self._sockets is None or {*self._sockets.addresses} != {*contact.addresses}:
            await self._close()
            self._sockets = MdnsSockets(contact.addresses, self.records, self._on_problem)
            self._reopen_at = -math.inf
        sockets, recovered = self._sockets, False
        if clock.now() >= self._reopen_at:
            faults = sockets.faults
            await sockets.open()
            self._reopen_at = clock.now() + REOPEN_INTERVAL if sockets.faults else math.inf
            if recovered := sockets.faults < faults:
                self._backoff = Backoff()
        if announcer := sockets.announcer:
            published = self._published
            if self._txt and (recovered or not published or published[0] != self._txt):
                await self._publish(announcer, self._txt, contact)
            elif published and not self._txt:
                self._published = None
                self._announce(await announcer.async_unregister_service(published[1]))
        if self._looking and clock.now() >= self._backoff.due:
            self._ask(sockets)

    async def _close(self) -> None:
        self.records.stop_resolving()
        self._announce(None)
        if self._sockets:
            await self._sockets.close()
        self._sockets = self._published = None

    async def _publish(self, announcer: Zeroconf, txt: dict[str, str], contact: Contact) -> None:
        info = AsyncServiceInfo(
            SERVICE,
            f"{self._instance}.{SERVICE}",
            port=contact.port,
            parsed_addresses=list(contact.addresses),
            server=f"gorilla-{self._instance}.local.",
            properties=txt,
        )
        was_published, self._published = self._published is not None, (txt, info)
        if was_published:
            first = await announcer.async_update_service(info)
        else:
            # The name is random, so there is no need to check that no other device uses it.
            first = await announcer.async_register_service(info, cooperating_responders=True)
        self._announce(_repeat(first, announcer, info))

    def _announce(self, announcing: Awaitable[object] | None) -> None:
        """Start this announcement, and cancel the repeats of the last one, which is out of date."""
        if self._announcing:
            self._announcing.cancel()
        self._announcing = asyncio.ensure_future(announcing) if announcing else None

    def _ask(self, sockets: MdnsSockets) -> None:
        # Responders ignore a packet that repeats the last one, so each question has its own id.
        self._questions += 1
        number = (int(self._instance[:4], 16) + self._questions) % 0xFFFF + 1
        known, now = self.records.known_answers(), current_time_millis()
        # Both zeroconf instances ask. The unicast answer comes sooner, but a firewall may let in
        # only the multicast answer.
        for zeroconf in sockets.askers:
            question = DNSOutgoing(0, multicast=not zeroconf.unicast, id_=number)
            question.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
            for pointer in known:
                question.add_answer_at_time(pointer, now)
            zeroconf.async_send(question)
        self._backoff.asked(clock.now())

    def _heard(self, is_a_change: bool) -> None:
        if is_a_change:
            self._backoff.restart()
            self._wake.set()
        self._on_found(self.records.found)


def _txt_record(summary: TableSummary) -> dict[str, str]:
    return {
        "version": str(VERSION),
        "table": summary.name or "",
        "phase": "waiting" if summary.hostless else summary.phase,
        "seats": str(summary.seats),
    }


async def _repeat(first: Awaitable[object], announcer: Zeroconf, info: AsyncServiceInfo) -> None:
    """Repeat an announcement, since an idle laptop that missed it may not ask for up to an hour."""
    await first
    for wait in REPEATS:
        await asyncio.sleep(wait)
        announcer.async_send(announcer.generate_service_broadcast(info, None))
