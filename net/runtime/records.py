"""Keeps the mDNS records in which other laptops announce where they listen.

A record only suggests an endpoint to dial, and the record of a laptop that was killed lasts for an
hour. Only a TCP connection shows whether a table is still there.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from zeroconf import (  # type: ignore[attr-defined]  # Some of these are missing from `__all__`.
    DNSPointer,
    Error,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceInfo

from net.model.fields import MAX_ADDRESSES, Endpoint
from net.model.names import clean
from net.wire.peer_io import Found

SERVICE = "_gorilla._tcp.local."
MAX_RECORDS = 32
RESOLVE_MS = 2000  # How long to wait for the address and port of an announced name.


class MdnsRecords(RecordUpdateListener):
    """The tables announced over mDNS, collected from the packets that zeroconf receives."""

    def __init__(
        self, own_name: str, answers: Callable[[Endpoint], bool], on_heard: Callable[[bool], None]
    ) -> None:
        """`answers` tells whether this laptop has a TCP connection to an endpoint.

        `on_heard` is called with True when a record has come or gone, and with False when a record
        has only been repeated.
        """
        super().__init__()
        self._own_name, self._answers, self._on_heard = own_name, answers, on_heard
        self._records: dict[str, Found] = {}  # The oldest record is first.
        self._pointers: dict[str, DNSPointer] = {}
        self._resolving: dict[str, asyncio.Task[None]] = {}

    @property
    def by_process(self) -> dict[str, list[Endpoint]]:
        """The endpoints in each record, by the id of the run of the app that announced them."""
        return {name.partition(".")[0]: [*record] for name, record in self._records.items()}

    @property
    def found(self) -> Found:
        """Every announced endpoint: the newest record's, then those that answer, then the rest."""
        names = list(reversed(self._records))
        names[1:] = sorted(names[1:], key=self._is_alive, reverse=True)
        found: Found = {}
        for name in names:
            found |= {at: table for at, table in self._records[name].items() if at not in found}
        return found

    def known_answers(self) -> list[DNSPointer]:
        """The records to list in a question, so that their senders do not repeat them.

        Only a record with at least half of its lifetime left may be listed (RFC 6762, 7.1).
        """
        now = current_time_millis()
        return [pointer for pointer in self._pointers.values() if not pointer.is_stale(now)]

    def doubt(self) -> None:
        """Let the next question ask again for the tables that do not answer, which may have moved.

        See RFC 6762, 10.4.
        """
        self._pointers = {name: p for name, p in self._pointers.items() if self._is_alive(name)}

    def stop_resolving(self) -> None:
        for task in self._resolving.values():
            task.cancel()

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        """zeroconf calls this with each packet's records, just before it caches them."""
        for record in (update.new for update in records):
            if not isinstance(record, DNSPointer) or record.key != SERVICE:
                continue
            if record.is_expired(now):
                if self._forget(record.alias):
                    self._on_heard(True)
            elif not record.alias.startswith(f"{self._own_name}."):
                asyncio.get_running_loop().call_soon(self._heard_of, zc, record)

    def _heard_of(self, zeroconf: Zeroconf, pointer: DNSPointer) -> None:
        name = pointer.alias
        try:
            info = AsyncServiceInfo(SERVICE, name)
            complete = info.load_from_cache(zeroconf)
        except (Error, ValueError):  # The announced name is malformed.
            return
        if complete:
            self._note(pointer, info)
        elif name not in self._resolving and len(self._resolving) < MAX_RECORDS:
            self._resolving[name] = asyncio.create_task(self._resolve(zeroconf, pointer, info))
            self._resolving[name].add_done_callback(lambda _: self._resolving.pop(name))

    async def _resolve(
        self, zeroconf: Zeroconf, pointer: DNSPointer, info: AsyncServiceInfo
    ) -> None:
        with suppress(Error, ValueError):
            if await info.async_request(zeroconf, RESOLVE_MS):
                asyncio.get_running_loop().call_soon(self._note, pointer, info)

    def _note(self, pointer: DNSPointer, info: AsyncServiceInfo) -> None:
        if not info.port:
            return
        name, addresses = pointer.alias, info.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
        table = clean(info.decoded_properties.get("table") or "")
        is_new = not self._forget(name)
        if len(self._records) == MAX_RECORDS:
            self._forget(min(self._records, key=self._is_alive))
        self._records[name] = {(address, info.port): table for address in addresses}
        if _can_be_repeated(name):
            self._pointers[name] = pointer
        self._on_heard(is_new)

    def _forget(self, name: str) -> bool:
        self._pointers.pop(name, None)
        return self._records.pop(name, None) is not None

    def _is_alive(self, name: str) -> bool:
        return any(map(self._answers, self._records[name]))


def _can_be_repeated(name: str) -> bool:
    """Whether the name can be listed in a question.

    Another device can announce a name that is too long or too odd for zeroconf to send.
    """
    label = name.removesuffix(f".{SERVICE}")
    return label.isascii() and label.isalnum() and len(label) < 64
