"""Gives a peer real sockets, a real clock and a thread of its own.

A slow paint or a stalled terminal therefore never delays a heartbeat or a timestamp.
"""

import asyncio
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from net.api.intents import Intent
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.api.write_queue import Job
from net.bots.headless import Autoplay, HeadlessPlayer
from net.model.table import Contact
from net.peer.peer import Peer, Tell
from net.runtime.adapters import adapters, addresses
from net.runtime.background import in_background
from net.runtime.crashes import crash_report
from net.runtime.tcp import LINGER, TcpPipe, listening_socket
from net.runtime.world import RealWorld
from net.wire.world import Advert

if TYPE_CHECKING:
    from net.runtime.mdns import Mdns

ADAPTER_POLL = 1.0
A_NAP = 5.0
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
    ) -> None:
        self._store, self._tell, self._autoplay = store, tell, autoplay
        self._port, self._interface, self._discovers = port, interface, discovery
        self._world = RealWorld(interface, self._crashed)
        self._world.on_discover = self._discover
        self._loop = self._world.loop
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._stopping = asyncio.Event()
        self._writes: asyncio.Queue[tuple[Job, Job]] = asyncio.Queue()
        self._mdns: Mdns | None = None
        self._listed: set[str] = set()
        self._headless: HeadlessPlayer | None = None

    def start(self) -> None:
        """Raises `CannotListen`."""
        self._socket = listening_socket(self._interface, self._port)
        self._adapters, port = adapters(self._interface), self._socket.getsockname()[1]
        self._contact = Contact(addresses(self._adapters, self._interface), port)
        self._thread.start()

    def do(self, intent: Intent) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._do, intent)

    def look_again(self) -> None:
        """Someone is there, and may be waiting for a table. It is cheap enough for every key."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._look_again)

    def stop(self, patience: float = LAST_WRITES + LINGER + 1) -> None:
        """Say goodbye, and give the others a moment to take in all that they were sent."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        if self._thread.is_alive():
            self._thread.join(patience)

    def _discover(self, looking: bool, advert: Advert | None) -> None:
        if self._mdns is None and self._discovers and (looking or advert):
            from net.runtime.mdns import Mdns  # zeroconf is slow to import

            peer = self._peer
            self._mdns = Mdns(peer.process, self._world.is_connected, peer.found, peer.report)
            self._world.keep_running(self._mdns.run())
        if self._mdns:
            self._mdns.want(self._contact, looking, advert)

    def _look_again(self) -> None:
        if self._mdns:
            self._mdns.look_again()

    def _run(self) -> None:
        if sys.platform != "win32":
            # A signal that this thread took would not wake the main one, which must act on it.
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            attended = not self._autoplay
            self._peer = Peer(
                self._world, self._store, self._contact, self._told, attended, self._write
            )
            if self._autoplay:
                self._headless = HeadlessPlayer(self._world, self._peer.do, self._autoplay)
            self._loop.run_until_complete(self._serve())
        except Exception as error:
            self._crashed(error)
        finally:
            self._loop.close()

    async def _serve(self) -> None:
        server = await self._loop.create_server(
            lambda: TcpPipe(self._world.pipes, self._peer.accept), sock=self._socket
        )
        self._world.keep_running(self._watch_adapters())
        self._world.keep_running(self._keep_writing())
        await self._stopping.wait()
        await self._close(server)
        written = asyncio.Event()
        self._peer.stop(written.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(written.wait(), LAST_WRITES)
        # A peer closes its end once it has read our goodbye, and so all that came before it.
        await self._world.wind_up(LINGER)

    def _write(self, job: Job, then: Job) -> None:
        self._writes.put_nowait((job, then))

    async def _keep_writing(self) -> None:
        while True:
            job, then = await self._writes.get()
            await in_background(job)
            then()

    async def _close(self, server: asyncio.Server) -> None:
        """asyncio takes three turns to set up a caller, and fails if we close meanwhile."""
        self._loop.remove_reader(self._socket)
        for _ in range(3):
            await asyncio.sleep(0)
        server.close()

    async def _watch_adapters(self) -> None:
        """Neither zeroconf nor a socket notices roaming or waking."""
        proven: set[str] = set()
        while True:
            before = time.time()  # our own clock stops while the laptop sleeps
            await asyncio.sleep(ADAPTER_POLL)
            self._adapters = await in_background(partial(adapters, self._interface, self._adapters))
            ours = {adapter.address for adapter in self._adapters}
            heard_on = {p.near for p in self._world.pipes if p.spoke and p.address not in ours}
            proven = (proven | heard_on) & ours
            usable = addresses(self._adapters, self._interface, proven)
            if usable != self._contact.addresses:
                self._contact = Contact(usable, self._contact.port)
                self._peer.relocate(self._contact)
            elif time.time() - before > A_NAP:
                self._look_again()

    def _do(self, intent: Intent) -> None:
        if not self._stopping.is_set():
            self._peer.do(intent)

    def _told(self, scene: Scene, news: tuple[News, ...]) -> None:
        listed = {listing.id for listing in scene.listings}
        if self._listed - listed:  # it may have moved, or we may have
            self._look_again()
        self._listed = listed
        self._tell(scene, tuple(map(self._with_its_cause, news)))
        if self._headless:
            self._headless.see(scene, news)

    def _with_its_cause(self, item: News) -> News:
        """The peer knows only that nothing answered."""
        if isinstance(item, Troubled) and item.trouble is Trouble.UNREACHABLE:
            host = item.detail.rpartition(":")[0]
            if host and self._world.is_unknown_name(host):
                return Troubled(Trouble.UNKNOWN_NAME, host, item.sent_home)
        return item

    def _crashed(self, error: BaseException) -> None:
        self._tell(Scene(), (Troubled(Trouble.CRASHED, crash_report(error), sent_home=True),))
        self._stopping.set()
