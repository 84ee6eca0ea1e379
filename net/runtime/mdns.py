"""Announces our table over mDNS, and collects where others say that they listen.

A record is only a hint: nothing in its TXT is believed, and whoever uses it asks over TCP.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from zeroconf import (  # type: ignore[attr-defined]  # two are exported, but not in __all__
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    Error,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from net.model.table import MAX_ADDRESSES, Contact, Endpoint
from net.wire.messages import VERSION
from net.wire.world import Advert

SERVICE = "_gorilla._tcp.local."
ASK_EVERY = 1.0
MAX_RECORDS = 32
_PTR, _INTERNET = 12, 1

# Its warnings would be printed over the table. `doctor` says what is wrong instead.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())
logging.getLogger("zeroconf").propagate = False


class Mdns(RecordUpdateListener):
    """Two zeroconf instances: one on port 5353 that announces and hears announcements, and one
    on a port of its own that asks. Answers to that one come at once and to it alone, even when
    several copies share this laptop or another program holds 5353.

    zeroconf's browser soon stops asking, and names a table only once. So we ask every second and
    take in every answer: a table that was missed, or crowded out, is back at the next."""

    def __init__(
        self,
        instance: str,
        on_found: Callable[[list[Endpoint]], None],
        on_error: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._instance, self._on_found, self._on_error = instance, on_found, on_error
        self._contact: Contact | None = None
        self._looking = False
        self._advert: Advert | None = None
        self._wake = asyncio.Event()
        self._announcer: AsyncZeroconf | None = None
        self._asker: AsyncZeroconf | None = None
        self._published: tuple[Advert, AsyncServiceInfo] | None = None
        self._records: dict[str, list[Endpoint]] = {}
        self._tasks: set[asyncio.Future[Any]] = set()
        self._resolving: set[str] = set()
        self._questions = 0

    @property
    def records(self) -> dict[str, list[Endpoint]]:
        """By instance, which is the process that announced it."""
        return {name.partition(".")[0]: record for name, record in self._records.items()}

    def want(self, contact: Contact, looking: bool, advert: Advert | None) -> None:
        if (contact, looking, advert) != (self._contact, self._looking, self._advert):
            self._contact, self._looking, self._advert = contact, looking, advert
            self._wake.set()

    async def run(self) -> None:
        """Until cancelled."""
        opened_for = None
        try:
            while True:
                self._wake.clear()
                contact = self._contact
                if contact and (self._looking or self._advert or opened_for):
                    if contact != opened_for:
                        await self._close()
                        await self._open(opened_for := contact)
                    await self._publish(contact)
                    if self._looking:
                        self._ask()
                with suppress(TimeoutError):
                    async with asyncio.timeout(ASK_EVERY if self._looking else None):
                        await self._wake.wait()
        finally:
            await self._close()

    async def _open(self, contact: Contact) -> None:
        self._asker = await self._start(contact, unicast=True)
        self._announcer = await self._start(contact, unicast=False)

    async def _start(self, contact: Contact, unicast: bool) -> AsyncZeroconf | None:
        try:
            started = AsyncZeroconf(list(contact.addresses), unicast, IPVersion.V4Only)
            started.zeroconf.async_add_listener(self, None)
            await started.zeroconf.async_wait_for_start()
        except (OSError, RuntimeError, Error) as error:
            if not unicast:
                self._on_error(str(error))
            return None
        return started

    async def _close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._announcer and self._published:
            # One goodbye. Three would hold up quitting, and a stale record is harmless.
            zeroconf = self._announcer.zeroconf
            if goodbye := zeroconf.generate_unregister_all_services():
                zeroconf.async_send(goodbye)
        for instance in filter(None, (self._asker, self._announcer)):
            await instance.async_close()
        self._announcer = self._asker = self._published = None

    async def _publish(self, contact: Contact) -> None:
        announcer, advert, published = self._announcer, self._advert, self._published
        if announcer is None or advert == (published[0] if published else None):
            return
        if advert is None:
            assert published
            self._published = None
            self._keep(await announcer.async_unregister_service(published[1]))
            return
        info = AsyncServiceInfo(
            SERVICE,
            f"{self._instance}.{SERVICE}",
            port=contact.port,
            parsed_addresses=list(contact.addresses),
            server=f"gorilla-{self._instance}.local.",
            properties={
                "version": str(VERSION),
                "table": advert.table or "",
                "phase": advert.phase or "waiting",
                "seats": str(advert.seats),
            },
        )
        self._published = advert, info
        if published:
            self._keep(await announcer.async_update_service(info))
        else:
            # The name is random, so there is no need to probe for it.
            self._keep(await announcer.async_register_service(info, cooperating_responders=True))

    def _ask(self) -> None:
        # Responders drop a repeat of the same bytes, so each question has its own number.
        self._questions += 1
        number = (int(self._instance[:4], 16) + self._questions) % 0xFFFF + 1
        # Both ask: a firewall may let in only the multicast answer, which comes later.
        for instance in filter(None, (self._asker, self._announcer)):
            question = DNSOutgoing(0, multicast=instance is self._announcer, id_=number)
            question.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
            instance.zeroconf.async_send(question)

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        """zeroconf calls this with each packet's records, just before it caches them."""
        for record in (update.new for update in records):
            if not isinstance(record, DNSPointer) or record.key != SERVICE:
                continue
            if record.is_expired(now):
                if self._records.pop(record.alias, None):
                    self._report()
            elif not record.alias.startswith(f"{self._instance}."):
                asyncio.get_running_loop().call_soon(self._heard_of, zc, record.alias)

    def _heard_of(self, zeroconf: Zeroconf, name: str) -> None:
        with suppress(Error, ValueError):  # a malformed name
            info = AsyncServiceInfo(SERVICE, name)
            if info.load_from_cache(zeroconf):
                self._note(info)
            elif name not in self._resolving and len(self._resolving) < MAX_RECORDS:
                self._resolving.add(name)
                task = self._keep(self._resolve(zeroconf, info))
                task.add_done_callback(lambda _: self._resolving.discard(name))

    async def _resolve(self, zeroconf: Zeroconf, info: AsyncServiceInfo) -> None:
        with suppress(Error, ValueError):
            if await info.async_request(zeroconf, 2000):
                self._note(info)

    def _note(self, info: AsyncServiceInfo) -> None:
        if info.port:
            addresses = info.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
            self._records.pop(info.name, None)
            self._records[info.name] = [(address, info.port) for address in addresses]
            if len(self._records) > MAX_RECORDS:
                del self._records[next(iter(self._records))]
            self._report()

    def _report(self) -> None:
        self._on_found([e for record in reversed(self._records.values()) for e in record])

    def _keep(self, work: Awaitable[Any]) -> asyncio.Future[Any]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
