"""One peer's share of a laptop: its port, its turn at the disk, and what it asks of discovery."""

import asyncio
import socket
from collections.abc import Callable

from net.api.write_queue import Job
from net.model.fields import Endpoint
from net.model.summary import TableSummary
from net.runtime.background import in_background
from net.runtime.real_io import RealIO
from net.runtime.tcp import TcpPipe
from net.wire.peer_io import Pipe, Timer


class Station:
    """A `PeerIO`. Each writes by itself, so that no vote waits behind a phone's saved game."""

    def __init__(
        self, io: RealIO, listening: socket.socket, on_discover: Callable[[], None]
    ) -> None:
        self.rng = io.rng
        self.port: int = listening.getsockname()[1]
        self.looking = False
        self.summary: TableSummary | None = None
        self._io, self._socket, self._on_discover = io, listening, on_discover
        self._closing = asyncio.Event()

    def now(self) -> float:
        return self._io.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._io.later(delay, then)

    def dial(self, endpoint: Endpoint) -> TcpPipe:
        return self._io.dial(endpoint)

    def discover(self, looking: bool, summary: TableSummary | None) -> None:
        self.looking, self.summary = looking, summary
        self._on_discover()

    def write(self, job: Job, then: Job) -> None:
        async def work() -> None:
            await in_background(job)
            then()

        self._io.keep_running(work())

    async def listen(self, accept: Callable[[Pipe], None]) -> None:
        """Until `close`."""
        loop, pipes = self._io.loop, self._io.pipes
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
