"""Gives a peer real sockets, a real clock, mDNS and a thread of its own.

On its own thread, a slow paint or a stalled terminal never delays a heartbeat or a timestamp.
"""

import asyncio
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from net.api.intents import Intent
from net.api.scene import Notification, Problem, ProblemKind, Scene, Tell
from net.api.store import Store
from net.api.write_queue import Job
from net.bots.headless import Autoplay, HeadlessPlayer
from net.model.fields import Contact
from net.model.summary import TableSummary
from net.peer.peer import Peer
from net.runtime.adapters import adapters, addresses
from net.runtime.background import in_background
from net.runtime.crashes import crash_report
from net.runtime.real_io import RealIO
from net.runtime.tcp import LINGER, listening_socket

if TYPE_CHECKING:
    from net.runtime.mdns import Mdns

ADAPTER_POLL = 1.0
A_NAP = 5.0
LONGEST_HOLDUP = 0.0002  # of our thread, by one that is drawing. Python's own is 5 ms
LAST_WRITES = 8.0  # at exit, for a slow disk


class Laptop:
    """`tell` is called on the laptop's thread, and must not block."""

    def __init__(
        self,
        *,
        store: Store,
        tell: Tell,
        port: int | None = None,
        interface: str | None = None,
        discovery: bool = True,
        autoplay: Autoplay | None = None,
        eager: bool = True,
    ) -> None:
        """Unless `eager`, discovery waits for `look_again`: loading it delays a first paint."""
        self._eager = eager
        self._store, self._tell, self._autoplay = store, tell, autoplay
        self._port, self._interface, self._discovers = port, interface, discovery
        self._io = RealIO(interface, self._crashed, self._discover)
        self._loop = self._io.loop
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._stopping = asyncio.Event()
        self._mdns: Mdns | None = None
        self._listed: set[str] = set()
        self._headless: HeadlessPlayer | None = None

    def start(self) -> None:
        """Raises `CannotListen`."""
        self._socket = listening_socket(self._interface, self._port)
        self._adapters, port = adapters(self._interface), self._socket.getsockname()[1]
        self._contact = Contact(addresses(self._adapters, self._interface), port)
        sys.setswitchinterval(LONGEST_HOLDUP)
        self._thread.start()

    def do(self, intent: Intent) -> None:
        self._post(lambda: self._peer.do(intent))

    def add_phone(self, store: Store, tell: Tell) -> Callable[[Intent], None]:
        """Bring a phone to this laptop's table. Returns the function that takes its intents."""
        self._post(lambda: self._peer.add_phone(store, tell))
        return lambda intent: self._post(lambda: self._peer.do_for_phone(store, intent))

    def look_again(self) -> None:
        """Someone is there, and may be waiting for a table. It is cheap enough for every key."""
        self._post(self._look_again)

    def stop(self, patience: float = LAST_WRITES + LINGER + 1) -> None:
        """Say goodbye, and give the others a moment to take in all that they were sent."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        if self._thread.is_alive():
            self._thread.join(patience)

    def _post(self, job: Job) -> None:
        """Run the job on the laptop's thread, unless the laptop is stopping."""
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(lambda: None if self._stopping.is_set() else job())

    def _discover(self, looking: bool, summary: TableSummary | None) -> None:
        if self._mdns is None and self._discovers and self._eager and (looking or summary):
            from net.runtime.mdns import Mdns  # zeroconf is slow to import.

            peer = self._peer
            self._mdns = Mdns(peer.process, self._io.is_connected, peer.found, peer.report)
            self._io.keep_running(self._mdns.run())
        if self._mdns:
            self._mdns.want(self._contact, looking, summary)

    def _look_again(self) -> None:
        if self._mdns:
            self._mdns.look_again()
        elif not self._eager:
            self._eager = True
            self._peer.changed()  # The peer then asks for discovery again.

    def _run(self) -> None:
        if sys.platform != "win32":
            # A signal that this thread took would not wake the main one, which must act on it.
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            io, attended = self._io, not self._autoplay
            self._peer = Peer(io, self._store, self._contact, self._told, attended, io.write)
            if self._autoplay:
                self._headless = HeadlessPlayer(io, self._peer.do, self._autoplay)
            self._loop.run_until_complete(self._serve())
        except Exception as error:
            self._crashed(error)
        finally:
            self._loop.close()

    async def _serve(self) -> None:
        self._io.keep_running(self._watch_adapters())
        await self._io.listen(self._socket, self._peer.accept, until=self._stopping)
        written = asyncio.Event()
        self._peer.stop(written.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(written.wait(), LAST_WRITES)
        # A peer closes its end once it has read our goodbye, and so all that came before it.
        await self._io.wind_up(LINGER)

    async def _watch_adapters(self) -> None:
        """Neither zeroconf nor a socket notices roaming or waking."""
        proven: set[str] = set()
        while True:
            before = time.time()  # our own clock stops while the laptop sleeps
            await asyncio.sleep(ADAPTER_POLL)
            self._adapters = await in_background(partial(adapters, self._interface, self._adapters))
            ours = {adapter.address for adapter in self._adapters}
            heard_on = {p.near for p in self._io.pipes if p.spoke and p.address not in ours}
            proven = (proven | heard_on) & ours
            usable = addresses(self._adapters, self._interface, proven)
            if usable != self._contact.addresses:
                self._contact = Contact(usable, self._contact.port)
                self._peer.relocate(self._contact)
            elif time.time() - before > A_NAP:
                self._look_again()

    def _told(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        listed = {listing.id for listing in scene.listings}
        if self._listed - listed:  # it may have moved, or we may have
            self._look_again()
        self._listed = listed
        self._tell(scene, tuple(map(self._with_its_cause, notifications)))
        if self._headless:
            self._headless.see(scene, notifications)

    def _with_its_cause(self, item: Notification) -> Notification:
        """The peer knows only that nothing answered."""
        if isinstance(item, Problem) and item.kind is ProblemKind.UNREACHABLE:
            host = item.detail.rpartition(":")[0]
            if host and self._io.is_unknown_name(host):
                return Problem(ProblemKind.UNKNOWN_NAME, host, item.sent_home)
        return item

    def _crashed(self, error: BaseException) -> None:
        self._tell(Scene(), (Problem(ProblemKind.CRASHED, crash_report(error), sent_home=True),))
        self._stopping.set()
