"""A laptop's phones, as its command sees them. Nothing listens, or is loaded, until it is asked."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from gorilla_tui.state.phones import Answer, Invitation, Invite, table_sought, takes_phones
from gorilla_tui.storage.phone_store import PhoneFolder, PhoneStore
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.troubles import explain
from net.api.scene import News, Scene
from net.api.store import Store
from net.model.table import Table
from net.peer.peer import Tell
from net.runtime.laptop import Laptop
from net.runtime.peer_handle import PeerHandle
from net.wire.clock import now
from net.wire.world import Timer

FAREWELL = 1.0  # seconds


class _LoopClock:
    def now(self) -> float:
        return now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        loop = asyncio.get_running_loop()
        return loop.call_later(delay, then) if delay else loop.call_soon(then)


class PhoneService:
    """Any thread may call it. `tell` is called on the server's thread, and must not block."""

    def __init__(
        self,
        laptop: Laptop,
        saves: Saves,
        folders: list[PhoneFolder],
        interface: str | None,
        tell: Callable[[Invitation], None],
        attended: bool = True,
    ) -> None:
        self._laptop, self._saves, self._folders = laptop, saves, folders
        self._interface, self._tell, self._attended = interface, tell, attended
        self._lock = threading.RLock()
        self._server: tuple[asyncio.AbstractEventLoop, threading.Thread] | None = None
        self._inbox: asyncio.Queue[Scene | Answer | None] = asyncio.Queue()
        self._scene, self._invited = Scene(), False
        at_home = Invitation(games=tuple(table for folder in folders for table in folder.tables))
        if at_home.games:
            tell(at_home)
        for troubled in (troubled for folder in folders for troubled in folder.troubles):
            tell(at_home._replace(trouble=explain(troubled)))

    def do(self, request: Invite | Answer) -> None:
        with self._lock:
            if isinstance(request, Answer):
                self._send(request)
            else:
                self._invited = True
                self.follow(self._scene)

    def follow(self, scene: Scene) -> None:
        """The laptop's own. If it goes back to a table that had phones, they are let in again.

        Even when invited, it waits until the laptop sets off: the table tells which phones to open.
        """
        with self._lock:
            self._scene = scene
            if self._server:
                self._send(scene)
            elif takes_phones(scene):
                table = table_sought(scene)
                if self._invited or any(table and each.was_at(table) for each in self._folders):
                    self._start(table)

    def close(self) -> None:
        self._folders, self._invited = [], False
        if self._server:
            self._send(None)
            self._server[1].join(FAREWELL)

    def _start(self, table: Table | None) -> None:
        loop = asyncio.SelectorEventLoop()  # Windows' default stops listening at a reset
        self._server = loop, threading.Thread(target=self._run, args=(loop, table), daemon=True)
        self._inbox.put_nowait(self._scene)
        self._server[1].start()

    def _post(self, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # it has stopped
            if self._server:
                self._server[0].call_soon_threadsafe(job)

    def _send(self, item: Scene | Answer | None) -> None:
        self._post(lambda: self._inbox.put_nowait(item))

    def _carry(self, store: Store, tell: Tell) -> PeerHandle:
        def on_our_thread(scene: Scene, news: tuple[News, ...]) -> None:
            self._post(lambda: tell(scene, news))

        return self._laptop.carry(store, on_our_thread)

    def _run(self, loop: asyncio.AbstractEventLoop, table: Table | None) -> None:
        from gorilla_tui.phones.registry import Registry  # these are slow to import
        from gorilla_tui.web.server import serve
        from gorilla_tui.web.wake_lock import WakeLock

        def tell(invitation: Invitation) -> None:
            wake_lock.hold(bool(invitation.arrivals))
            self._tell(invitation)

        with (
            closing(PhoneStore(self._saves, table)) as store,
            closing(WakeLock()) as wake_lock,
            asyncio.Runner(loop_factory=lambda: loop) as runner,
            closing(Registry(self._carry, store, _LoopClock(), tell, self._attended)) as registry,
        ):
            runner.run(serve(registry, store.contents, self._interface, self._inbox))
