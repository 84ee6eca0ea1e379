"""Where others say over mDNS that they listen.

A record is only a hint of whom to call, and a killed laptop's stays for an hour.
Only a call over TCP tells whether a table is alive.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from zeroconf import (  # type: ignore[attr-defined]  # some are exported, but not in __all__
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
RESOLVE_MS = 2000


class Records(RecordUpdateListener):
    """zeroconf's own browser names a table only once, and cannot be told to ask afresh."""

    def __init__(
        self, ours: str, answers: Callable[[Endpoint], bool], on_heard: Callable[[bool], None]
    ) -> None:
        """`on_heard` is told whether a record has come or gone, rather than been repeated."""
        super().__init__()
        self._ours, self._answers, self._on_heard = ours, answers, on_heard
        self._records: dict[str, Found] = {}  # oldest first
        self._known: dict[str, DNSPointer] = {}
        self._resolving: dict[str, asyncio.Task[None]] = {}

    @property
    def by_process(self) -> dict[str, list[Endpoint]]:
        return {name.partition(".")[0]: [*record] for name, record in self._records.items()}

    @property
    def found(self) -> Found:
        """The newest record's, then those of tables that answer, then the rest."""
        names = list(reversed(self._records))
        names[1:] = sorted(names[1:], key=self._is_alive, reverse=True)
        found: Found = {}
        for name in names:
            found |= {at: table for at, table in self._records[name].items() if at not in found}
        return found

    def known_answers(self) -> list[DNSPointer]:
        """What need not be said again: those with half their life left (RFC 6762, 7.1)."""
        now = current_time_millis()
        return [pointer for pointer in self._known.values() if not pointer.is_stale(now)]

    def doubt(self) -> None:
        """Ask again for the tables that do not answer, which may have moved (RFC 6762, 10.4)."""
        self._known = {name: p for name, p in self._known.items() if self._is_alive(name)}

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
            elif not record.alias.startswith(f"{self._ours}."):
                asyncio.get_running_loop().call_soon(self._heard_of, zc, record)

    def _heard_of(self, zeroconf: Zeroconf, pointer: DNSPointer) -> None:
        name = pointer.alias
        try:
            info = AsyncServiceInfo(SERVICE, name)
            complete = info.load_from_cache(zeroconf)
        except (Error, ValueError):  # a malformed name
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
            self._known[name] = pointer
        self._on_heard(is_new)

    def _forget(self, name: str) -> bool:
        self._known.pop(name, None)
        return self._records.pop(name, None) is not None

    def _is_alive(self, name: str) -> bool:
        return any(map(self._answers, self._records[name]))


def _can_be_repeated(name: str) -> bool:
    """A stranger's name can come in, yet be too long or too odd to go out in our question."""
    label = name.removesuffix(f".{SERVICE}")
    return label.isascii() and label.isalnum() and len(label) < 64
