"""One peer's share of a laptop: its port, its turn at the disk, and what it asks of discovery."""

import asyncio
import socket
from collections.abc import Callable

from net.api.write_queue import Job
from net.model.table import Endpoint
from net.runtime.background import in_background
from net.runtime.tcp import TcpPipe
from net.runtime.world import RealWorld
from net.wire.world import Advert, Pipe, Timer


class Station:
    """A `World`. Each writes by itself, so that no vote waits behind a phone's saved game."""

    def __init__(
        self, world: RealWorld, listening: socket.socket, on_discover: Callable[[], None]
    ) -> None:
        self.dice = world.dice
        self.port: int = listening.getsockname()[1]
        self.looking = False
        self.advert: Advert | None = None
        self._world, self._socket, self._on_discover = world, listening, on_discover
        self._closing = asyncio.Event()

    def now(self) -> float:
        return self._world.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._world.later(delay, then)

    def dial(self, endpoint: Endpoint) -> TcpPipe:
        return self._world.dial(endpoint)

    def discover(self, looking: bool, advert: Advert | None) -> None:
        self.looking, self.advert = looking, advert
        self._on_discover()

    def write(self, job: Job, then: Job) -> None:
        async def work() -> None:
            await in_background(job)
            then()

        self._world.keep_running(work())

    async def listen(self, accept: Callable[[Pipe], None]) -> None:
        """Until `close`."""
        loop, pipes = self._world.loop, self._world.pipes
        with self._socket:
            server = await loop.create_server(lambda: TcpPipe(pipes, accept), sock=self._socket)
            try:
                await self._closing.wait()
                # asyncio takes three turns to set up a caller, and fails if we close meanwhile.
                loop.remove_reader(self._socket)
                for _ in range(3):
                    await asyncio.sleep(0)
            finally:
                server.close()

    def close(self) -> None:
        self._closing.set()
