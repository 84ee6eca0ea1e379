"""Runs a peer with real sockets, a real clock and mDNS, on a thread of its own.

Because the peer has its own thread, a slow paint or a stalled terminal never delays a heartbeat or
a timestamp.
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

from msgspec.structs import replace

from net.api.intents import Intent
from net.api.scene import Notification, Problem, ProblemKind, Scene, Tell
from net.api.store import Store
from net.api.write_queue import Job
from net.bots.headless import AutoplaySettings, HeadlessPlayer
from net.model.fields import Contact
from net.model.summary import TableSummary
from net.peer.peer import Peer
from net.runtime.adapters import adapters, addresses, vpn_address
from net.runtime.background import in_background
from net.runtime.crashes import crash_report
from net.runtime.real_io import RealIO
from net.runtime.tcp import LINGER, listening_socket

if TYPE_CHECKING:
    from net.runtime.mdns import Mdns

ADAPTER_POLL = 1.0  # The network adapters are listed again after this many seconds.
SLEEP_THRESHOLD = (
    5.0  # If one poll of the adapters takes more seconds than this, the laptop has slept.
)
# A thread that is drawing may keep the network thread waiting for this many seconds. Python's
# default is 5 ms.
THREAD_SWITCH_INTERVAL = 0.0002
LAST_WRITES_WAIT = 8.0  # At exit, a slow disk is given this many seconds to finish writing.


class Laptop:
    """A running peer with its network thread. Other threads start it, send it intents and stop it.

    `tell` is given each scene. It is called on the network thread, so it must not block.
    """

    def __init__(
        self,
        *,
        store: Store,
        tell: Tell,
        port: int | None = None,
        interface: str | None = None,
        discovery: bool = True,
        autoplay: AutoplaySettings | None = None,
        eager: bool = True,
    ) -> None:
        """Unless `eager` is set, mDNS starts only at the first `look_again`.

        Importing zeroconf is slow, and would delay the app's first paint.
        """
        self._eager = eager
        self._store, self._tell, self._autoplay = store, tell, autoplay
        self._port, self._interface, self._discovers = port, interface, discovery
        self._io = RealIO(interface, self._crashed, self._discover)
        self._loop = self._io.loop
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._stopping = asyncio.Event()
        self._mdns: Mdns | None = None
        self._listed_ids: set[str] = set()
        self._headless: HeadlessPlayer | None = None

    def start(self) -> None:
        """Start listening, and start the network thread. Raises `CannotListen`."""
        self._socket = listening_socket(self._interface, self._port)
        self._adapters, port = adapters(self._interface), self._socket.getsockname()[1]
        self._contact = Contact(addresses(self._adapters, self._interface), port)
        self._vpn_address = vpn_address(self._adapters)
        sys.setswitchinterval(THREAD_SWITCH_INTERVAL)
        self._thread.start()

    def do(self, intent: Intent) -> None:
        self._post(lambda: self._peer.do(intent))

    def add_phone(self, store: Store, tell: Tell) -> Callable[[Intent], None]:
        """Bring a phone to this laptop's table. Returns the function that takes its intents."""
        self._post(lambda: self._peer.add_phone(store, tell))
        return lambda intent: self._post(lambda: self._peer.do_for_phone(store, intent))

    def refresh(self) -> None:
        """Give the screens a new scene, since the store has news from another thread."""
        self._post(lambda: self._peer.changed())

    def look_again(self) -> None:
        """Ask for tables over mDNS again soon. This is cheap enough to call at every key press."""
        self._post(self._look_again)

    def stop(self, patience: float = LAST_WRITES_WAIT + LINGER + 1) -> None:
        """Say goodbye to other laptops, and wait up to `patience` seconds for the thread to end."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        if self._thread.is_alive():
            self._thread.join(patience)

    def _post(self, job: Job) -> None:
        """Run the job on the network thread, unless the laptop is stopping."""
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
            # The main thread must handle signals, and would not wake for a signal that this thread
            # took.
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
            await asyncio.wait_for(written.wait(), LAST_WRITES_WAIT)
        # Another laptop closes its end once it has read the goodbye, and so every earlier message
        # too.
        await self._io.shut_down(LINGER)

    async def _watch_adapters(self) -> None:
        """Poll for a new address and for waking, since zeroconf and sockets report neither."""
        proven: set[str] = set()
        while True:
            before = time.time()  # Unlike `clock.now`, this clock runs on while the laptop sleeps.
            await asyncio.sleep(ADAPTER_POLL)
            self._adapters = await in_background(partial(adapters, self._interface, self._adapters))
            own = {adapter.address for adapter in self._adapters}
            heard_on = {p.near for p in self._io.pipes if p.spoke and p.address not in own}
            proven = (proven | heard_on) & own
            usable = addresses(self._adapters, self._interface, proven)
            self._vpn_address = vpn_address(self._adapters, proven)
            if usable != self._contact.addresses:
                self._contact = Contact(usable, self._contact.port)
                self._peer.relocate(self._contact)
            elif time.time() - before > SLEEP_THRESHOLD:
                self._look_again()

    def _told(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        listed = {listing.id for listing in scene.listings}
        # A table has vanished, so its host or this laptop may have a new address.
        if self._listed_ids - listed:
            self._look_again()
        self._listed_ids = listed
        if self._vpn_address:
            scene = replace(scene, vpn_address=self._vpn_address)
        self._tell(scene, tuple(map(self._with_cause, notifications)))
        if self._headless:
            self._headless.see(scene, notifications)

    def _with_cause(self, notification: Notification) -> Notification:
        """Turn UNREACHABLE into UNKNOWN_NAME if a name lookup failed, which only `RealIO` knows."""
        if isinstance(notification, Problem) and notification.kind is ProblemKind.UNREACHABLE:
            host = notification.detail.rpartition(":")[0]
            if host and self._io.is_unknown_name(host):
                return Problem(ProblemKind.UNKNOWN_NAME, host, notification.sent_home)
        return notification

    def _crashed(self, error: BaseException) -> None:
        self._tell(Scene(), (Problem(ProblemKind.CRASHED, crash_report(error), sent_home=True),))
        self._stopping.set()
