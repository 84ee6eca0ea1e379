"""A laptop's phones, as its command sees them. Nothing listens, or is loaded, until it is asked."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from gorilla_tui.state.phones import Answer, Invitation, Invite, running_game
from gorilla_tui.storage.phone_store import PhoneStore, all_saved
from gorilla_tui.storage.saves import Saves
from net.api.scene import Scene
from net.runtime.laptop import Laptop

FAREWELL = 1.0  # seconds


class PhoneService:
    """Any thread may call it. `tell` is called on the server's thread, and must not block."""

    def __init__(
        self,
        laptop: Laptop,
        saves: Saves,
        interface: str | None,
        tell: Callable[[Invitation], None],
        attended: bool = True,
    ) -> None:
        self._laptop, self._saves, self._interface = laptop, saves, interface
        self._tell, self._attended = tell, attended
        self._lock = threading.RLock()
        self._server: tuple[asyncio.AbstractEventLoop, threading.Thread] | None = None
        self._inbox: asyncio.Queue[Scene | Invite | Answer | None] = asyncio.Queue()
        self._scene = Scene()
        kept = all_saved(saves).values()
        self._games = {game for contents in kept for game in contents.games}
        self._watched = next((contents for contents in kept if contents.unfinished), None)
        if self._watched:
            tell(Invitation(unfinished=self._watched.unfinished))

    def do(self, request: Invite | Answer) -> None:
        with self._lock:
            resume = isinstance(request, Invite) and request.resume
            if self._server is None:
                watched = self._watched.watched if resume and self._watched else None
                self._start(running_game(self._scene) or watched)
            self._send(request)

    def follow(self, scene: Scene) -> None:
        """The laptop's own. If it goes back to a game that had phones, they are let in again."""
        with self._lock:
            self._scene = scene
            if self._server:
                self._send(scene)
            elif running_game(scene) in self._games:
                self.do(Invite())

    def close(self) -> None:
        self._games = set()
        if self._server:
            self._send(None)
            self._server[1].join(FAREWELL)

    def _start(self, game: str | None) -> None:
        loop = asyncio.SelectorEventLoop()  # Windows' default stops listening at a reset
        self._server = loop, threading.Thread(target=self._run, args=(loop, game), daemon=True)
        self._inbox.put_nowait(self._scene)
        self._server[1].start()

    def _send(self, item: Scene | Invite | Answer | None) -> None:
        with suppress(RuntimeError):  # it has stopped
            if self._server:
                self._server[0].call_soon_threadsafe(self._inbox.put_nowait, item)

    def _run(self, loop: asyncio.AbstractEventLoop, game: str | None) -> None:
        from gorilla_tui.phones.registry import Registry  # these are slow to import
        from gorilla_tui.web.server import serve

        with (
            closing(PhoneStore(self._saves, game)) as store,
            asyncio.Runner(loop_factory=lambda: loop) as runner,
            closing(Registry(self._laptop.carry, store, self._tell, self._attended)) as registry,
        ):
            runner.run(serve(registry, store.contents, self._interface, self._inbox))
