"""Gives a peer real sockets, a real clock and a thread of its own.

A slow paint or a stalled terminal therefore never delays a heartbeat or a timestamp.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any

from net.api.intents import Intent
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.bots.headless import Autoplay, HeadlessPlayer
from net.model.table import Contact, Endpoint
from net.peer.peer import Peer, Tell
from net.runtime.adapters import addresses
from net.runtime.crashes import crash_report, is_a_strangers_fault
from net.runtime.tcp import LINGER, TcpPipe, listening_socket
from net.wire import clock
from net.wire.world import Advert, Pipe, Timer

if TYPE_CHECKING:
    from net.runtime.mdns import Mdns

ADAPTER_POLL = 1.0


class Laptop:
    """`tell` is called on the laptop's thread, and must not block."""

    dice: Random = SystemRandom()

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
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._crashed)
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._stopping = asyncio.Event()
        self._pipes: set[TcpPipe] = set()
        self._tasks: list[asyncio.Task[None]] = []
        self._mdns: Mdns | None = None
        self._headless: HeadlessPlayer | None = None

    def start(self) -> None:
        """Raises `CannotListen`."""
        self._socket = listening_socket(self._interface, self._port)
        self._contact = Contact(addresses(self._interface), self._socket.getsockname()[1])
        self._thread.start()

    def do(self, intent: Intent) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(self._do, intent)

    def stop(self, patience: float = LINGER + 1) -> None:
        """Say goodbye, and give the others a moment to take in all that they were sent."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        if self._thread.is_alive():
            self._thread.join(patience)

    # The peer's world

    def now(self) -> float:
        return clock.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._loop.call_later(delay, then) if delay > 0 else self._loop.call_soon(then)

    def dial(self, endpoint: Endpoint) -> Pipe:
        pipe = TcpPipe(self._pipes)
        pipe.dial(endpoint, self._interface)
        return pipe

    def discover(self, looking: bool, advert: Advert | None) -> None:
        if self._mdns is None and self._discovers and (looking or advert):
            from net.runtime.mdns import Mdns  # zeroconf is slow to import

            self._mdns = Mdns(self._peer.process, self._peer.found, self._no_discovery)
            self._keep_running(self._mdns.run())
        if self._mdns:
            self._mdns.want(self._contact, looking, advert)

    def _run(self) -> None:
        try:
            self._peer = Peer(self, self._store, self._contact, self._told, not self._autoplay)
            if self._autoplay:
                self._headless = HeadlessPlayer(self, self._peer.do, self._autoplay)
            self._loop.run_until_complete(self._serve())
        except Exception as error:
            self._report_crash(error)
        finally:
            self._loop.close()

    async def _serve(self) -> None:
        server = await self._loop.create_server(
            lambda: TcpPipe(self._pipes, self._peer.accept), sock=self._socket
        )
        self._keep_running(self._watch_adapters())
        await self._stopping.wait()
        await self._close(server)
        self._peer.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        # A peer closes its end once it has read our goodbye, and so all that came before it.
        deadline = self.now() + LINGER
        while self._pipes and self.now() < deadline:
            await asyncio.sleep(0.005)
        for pipe in list(self._pipes):
            pipe.abort()
        await asyncio.sleep(0)

    async def _close(self, server: asyncio.Server) -> None:
        """asyncio takes three turns to set up a caller, and fails if we close meanwhile."""
        with suppress(NotImplementedError):  # Windows' loop has no readers
            self._loop.remove_reader(self._socket)
        for _ in range(3):
            await asyncio.sleep(0)
        server.close()

    async def _watch_adapters(self) -> None:
        """Neither zeroconf nor a socket notices roaming or waking."""
        while True:
            await asyncio.sleep(ADAPTER_POLL)
            contact = Contact(addresses(self._interface), self._contact.port)
            if contact != self._contact:
                self._contact = contact
                self._peer.relocate(contact)

    def _keep_running(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        task.add_done_callback(lambda done: done.cancelled() or done.result())
        self._tasks.append(task)

    def _do(self, intent: Intent) -> None:
        if not self._stopping.is_set():
            self._peer.do(intent)

    def _told(self, scene: Scene, news: tuple[News, ...]) -> None:
        self._tell(scene, news)
        if self._headless:
            self._headless.see(scene, news)

    def _no_discovery(self, cause: str) -> None:
        self._peer.report(Troubled(Trouble.NO_DISCOVERY, cause))

    def _crashed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is None or isinstance(error, OSError):
            return  # one socket's trouble; its pipe is lost in the usual way
        if not is_a_strangers_fault(error):
            self._report_crash(error)
            self._stopping.set()

    def _report_crash(self, error: BaseException) -> None:
        self._tell(Scene(), (Troubled(Trouble.CRASHED, crash_report(error), sent_home=True),))
