"""Announces our table over mDNS, and asks for the others' ever less often.

Wi-Fi often loses multicast, so any change starts a fresh round of questions. zeroconf's own
browser can't do that, and names a table only once.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from zeroconf import (  # type: ignore[attr-defined]  # some are exported, but not in __all__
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
from net.runtime.records import SERVICE, Records
from net.wire import clock
from net.wire.messages import VERSION
from net.wire.peer_io import Found

MEND_EVERY = 1.0
# Seconds between the announcements that follow zeroconf's three. RFC 6762, 8.3 allows eight.
REPEATS = (1, 2, 4, 8, 16)
_PTR, _INTERNET = 12, 1

Offer = tuple[int, dict[str, str]]  # A port, and the keys of the TXT record.


class Mdns:
    def __init__(
        self,
        instance: str,
        answers: Callable[[Endpoint], bool],
        on_found: Callable[[Found], None],
        on_problem: Callable[[Problem], None],
    ) -> None:
        """`answers` tells whether we have a connection to an endpoint."""
        self.records = Records(instance, answers, self._heard)
        self._instance, self._on_found, self._on_problem = instance, on_found, on_problem
        self._contact: Contact | None = None
        self._looking = False
        self._offers: dict[str, Offer] = {}
        self._wake = asyncio.Event()
        self._sockets: MdnsSockets | None = None
        self._mend_at = math.inf
        self._published: dict[str, tuple[Offer, AsyncServiceInfo]] = {}
        self._announcing: dict[str, asyncio.Future[object]] = {}
        self._backoff = Backoff()
        self._questions = 0

    def want(
        self, contact: Contact, looking: bool, tables: dict[str, tuple[int, TableSummary]]
    ) -> None:
        """`offers` are by instance name: each peer on this laptop has its own."""
        offers = {name: (port, txt_record(table)) for name, (port, table) in tables.items()}
        if (contact, looking, offers) != (self._contact, self._looking, self._offers):
            self._contact, self._looking, self._offers = contact, looking, offers
            self.look_again()

    def look_again(self) -> None:
        """Start a fresh round. However often this is called, questions stay a second apart."""
        self.records.doubt()
        self._backoff.restart()
        self._wake.set()

    async def run(self) -> None:
        """Until cancelled."""
        try:
            while True:
                self._wake.clear()
                if self._contact and (self._looking or self._offers or self._sockets):
                    await self._work(self._contact)
                due = min(self._mend_at, self._backoff.due if self._looking else math.inf)
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if due == math.inf else due - clock.now()):
                        await self._wake.wait()
        finally:
            await self._close()

    async def _work(self, contact: Contact) -> None:
        if self._sockets is None or {*self._sockets.addresses} != {*contact.addresses}:
            await self._close()
            self._sockets = MdnsSockets(contact.addresses, self.records, self._on_problem)
            self._mend_at = -math.inf
        sockets, mended = self._sockets, False
        if clock.now() >= self._mend_at:
            faults = sockets.faults
            await sockets.open()
            self._mend_at = clock.now() + MEND_EVERY if sockets.faults else math.inf
            if mended := sockets.faults < faults:
                self._backoff = Backoff()
        if announcer := sockets.announcer:
            offers, published = self._offers, {name: p[0] for name, p in self._published.items()}
            for instance in published.keys() - offers.keys():
                await self._withdraw(announcer, instance)
            for instance, offer in offers.items():
                if mended or offer != published.get(instance):
                    await self._publish(announcer, instance, offer, contact)
        if self._looking and clock.now() >= self._backoff.due:
            self._ask(sockets)

    async def _close(self) -> None:
        self.records.stop_resolving()
        for instance in list(self._announcing):
            self._announce(instance, None)
        if self._sockets:
            await self._sockets.close()
        self._sockets, self._published = None, {}

    async def _withdraw(self, announcer: Zeroconf, instance: str) -> None:
        _, info = self._published.pop(instance)
        self._announce(instance, await announcer.async_unregister_service(info))

    async def _publish(
        self, announcer: Zeroconf, instance: str, offer: Offer, contact: Contact
    ) -> None:
        port, properties = offer
        info = AsyncServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            port=port,
            parsed_addresses=list(contact.addresses),
            server=f"gorilla-{instance}.local.",
            properties=properties,
        )
        published, self._published[instance] = instance in self._published, (offer, info)
        if published:
            first = await announcer.async_update_service(info)
        else:
            # The name is random, so there is no need to probe for it.
            first = await announcer.async_register_service(info, cooperating_responders=True)
        self._announce(instance, _repeat(first, announcer, info))

    def _announce(self, instance: str, announcing: Awaitable[object] | None) -> None:
        """In place of its last announcement, which is out of date."""
        if last := self._announcing.pop(instance, None):
            last.cancel()
        self._announcing = {name: f for name, f in self._announcing.items() if not f.done()}
        if announcing:
            self._announcing[instance] = asyncio.ensure_future(announcing)

    def _ask(self, sockets: MdnsSockets) -> None:
        # Responders drop a repeat of the same bytes, so each question has its own number.
        self._questions += 1
        number = (int(self._instance[:4], 16) + self._questions) % 0xFFFF + 1
        known, now = self.records.known_answers(), current_time_millis()
        # Both ask: a firewall may let in only the multicast answer, which comes later.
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


def txt_record(summary: TableSummary) -> dict[str, str]:
    return {
        "version": str(VERSION),
        "table": summary.name or "",
        "phase": "waiting" if summary.hostless else summary.phase,
        "seats": str(summary.seats),
    }


async def _repeat(first: Awaitable[object], announcer: Zeroconf, info: AsyncServiceInfo) -> None:
    """A laptop that has long been idle, and has missed the first, will not ask for a while."""
    await first
    for wait in REPEATS:
        await asyncio.sleep(wait)
        announcer.async_send(announcer.generate_service_broadcast(info, None))
