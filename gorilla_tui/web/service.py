"""Runs the phones' web server on a thread of its own. Nothing is loaded or listens until needed."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from random import SystemRandom

from gorilla_tui.phones.interfaces import SendIntent
from gorilla_tui.state.phones import (
    AlwaysLetPhonesIn,
    InvitePhones,
    PeopleChanged,
    PhoneServiceRequest,
    PhonesStatus,
    is_on,
    table_sought,
    takes_phones,
)
from gorilla_tui.storage.forgetting import forget
from gorilla_tui.storage.people import People
from gorilla_tui.storage.phone_store import PhoneFolder, PhoneStore
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import StandingsFile
from gorilla_tui.text.problems import explain
from net.api.scene import Notification, Scene, Tell
from net.api.store import Store
from net.api.write_queue import Job
from net.model.table import Table
from net.peer.game_alone import OfflineIO
from net.runtime.background import in_background
from net.runtime.laptop import Laptop
from net.wire.clock import now
from net.wire.peer_io import Timer

CLOSE_WAIT = 1.0  # Seconds to wait for the server's thread to finish when the app quits.


class _LoopClock:
    """A `Clock` whose timers run on the current asyncio event loop."""

    def now(self) -> float:
        return now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        loop = asyncio.get_running_loop()
        return loop.call_later(delay, then) if delay else loop.call_soon(then)


class _BackgroundWriter:
    """Runs writes to the disk on another thread, so that they don't hold up the web server."""

    def __init__(self) -> None:
        # An event loop holds only weak references to its tasks, so this set keeps them alive.
        self._writes: set[asyncio.Task[object]] = set()

    def write(self, job: Job, then: Job) -> None:
        async def work() -> object:
            await in_background(job)
            return then()

        self._writes.add(task := asyncio.create_task(work()))
        task.add_done_callback(self._writes.discard)

    async def finish(self) -> None:
        while self._writes:  # One write may queue the next.
            await asyncio.wait(self._writes)


class PhoneService:
    """Starts the phones' web server once phones are wanted, and passes it the laptop's scenes.

    Any thread may call its methods. `tell` is called on the server's thread, and must not block.
    """

    def __init__(
        self,
        laptop: Laptop,
        saves: Saves,
        folders: list[PhoneFolder],
        interface: str | None,
        tell: Callable[[PhonesStatus], None],
        people: People,
        standings: StandingsFile,
        attended: bool = True,
    ) -> None:
        self._laptop, self._saves, self._folders = laptop, saves, folders
        self._interface, self._tell, self._attended = interface, tell, attended
        self._people, self._standings = people, standings
        self._lock = threading.RLock()
        self._server: tuple[asyncio.AbstractEventLoop, threading.Thread] | None = None
        # What the server's thread has yet to handle. None tells the server to stop.
        self._inbox: asyncio.Queue[Scene | PeopleChanged | None] = asyncio.Queue()
        # Phones are `_invited` now, or will be as soon as the laptop is on its way to a table.
        self._scene, self._invited, self._invite_pending = Scene(), False, False
        self._always_on_network = ""  # The network on which the settings always let phones in.
        # Our addresses at which a phone was playing alone in the last run, and may be waiting.
        self._awaited_at = [
            address for folder in folders if (address := folder.awaited_address(saves, people))
        ]
        for problem in (problem for folder in folders for problem in folder.problems):
            tell(PhonesStatus(warning=explain(problem)))

    def do(self, request: PhoneServiceRequest) -> None:
        with self._lock:
            match request:
                case PeopleChanged():
                    return self._send(request)
                case InvitePhones(later):
                    self._invited, self._invite_pending = self._invited or not later, True
                case AlwaysLetPhonesIn(network):
                    self._always_on_network = network
            return self.follow(self._scene)

    def follow(self, scene: Scene) -> None:
        """Take the laptop's new scene, and start the server if phones are now wanted.

        If the laptop goes back to a table at which it had phones, they are let in without being
        asked for.
        """
        with self._lock:
            self._scene, table = scene, table_sought(scene)
            if takes_phones(scene) and not self._invited:
                had_phones = any(table and folder.was_at(table) for folder in self._folders)
                self._invited = self._invite_pending or had_phones
            if self._server:
                self._send(scene)
            elif self._invited or any(map(self._lets_in, scene.addresses)):
                self._start(table)

    def close(self) -> None:
        with self._lock:
            self._folders, self._awaited_at, self._always_on_network = [], [], ""
            self._invited = self._invite_pending = False
        if self._server:
            self._send(None)
            self._server[1].join(CLOSE_WAIT)

    def _lets_in(self, address: str) -> bool:
        """Whether to answer phones at this address of ours, which changes with the network."""
        return (
            self._invited
            or address in self._awaited_at
            or is_on(self._always_on_network, [address])
        )

    def _start(self, table: Table | None) -> None:
        # Windows' default event loop stops listening when a connection is reset.
        loop = asyncio.SelectorEventLoop()
        self._server = loop, threading.Thread(target=self._run, args=(loop, table), daemon=True)
        self._inbox.put_nowait(self._scene)
        self._server[1].start()

    def _post(self, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The server's loop has closed.
            if self._server:
                self._server[0].call_soon_threadsafe(job)

    def _send(self, item: Scene | PeopleChanged | None) -> None:
        self._post(lambda: self._inbox.put_nowait(item))

    def _add_phone(self, store: Store, tell: Tell) -> SendIntent:
        def on_our_thread(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            self._post(lambda: tell(scene, notifications))

        return self._laptop.add_phone(store, on_our_thread)

    def _run(self, loop: asyncio.AbstractEventLoop, table: Table | None) -> None:
        # These modules are slow to import, so a laptop with no phones never imports them.
        from gorilla_tui.phones.registry import PhoneRegistry
        from gorilla_tui.web.server import serve
        from gorilla_tui.web.wake_lock import WakeLock

        def tell(phones_status: PhonesStatus) -> None:
            wake_lock.hold(bool(phones_status.at_table or phones_status.not_at_table))
            self._tell(phones_status)

        async def work(registry: PhoneRegistry) -> None:
            with closing(registry):
                await serve(registry, store.contents, self._interface, self._inbox, self._lets_in)
            await writer.finish()

        io = OfflineIO(_LoopClock(), SystemRandom(), (writer := _BackgroundWriter()).write)
        with (
            closing(PhoneStore(self._saves, table)) as store,
            closing(WakeLock()) as wake_lock,
            asyncio.Runner(loop_factory=lambda: loop) as runner,
        ):
            registry = PhoneRegistry(
                self._add_phone,
                store,
                io,
                tell,
                self._people,
                lambda: self._standings.contents,
                partial(forget, people=self._people, standings=self._standings, saves=self._saves),
                self._attended,
            )
            runner.run(work(registry))
