"""The `PeerIO` of a real laptop: its clock, secure random numbers and TCP, on one event loop."""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from random import Random, SystemRandom
from typing import Any

from net.api.write_queue import Job
from net.model.fields import Endpoint, is_dotted
from net.model.summary import TableSummary
from net.runtime.background import in_background, start_in_background
from net.runtime.crashes import is_zeroconfs_fault
from net.runtime.tcp import TcpPipe
from net.wire import clock
from net.wire.peer_io import Pipe, Timer


class RealIO:
    """Gives a peer real time and real sockets, through an asyncio event loop that it owns.

    `on_crash` is given any error that this project's code raises in the loop's callbacks.
    """

    rng: Random = SystemRandom()

    def __init__(
        self,
        interface: str | None,
        on_crash: Callable[[BaseException], None],
        discover: Callable[[bool, TableSummary | None], None] = lambda looking, summary: None,
    ) -> None:
        # Windows' default loop closes a listening socket as soon as one caller resets its
        # connection.
        self.loop = asyncio.SelectorEventLoop()
        self.loop.set_exception_handler(self._failed)
        self.pipes: set[TcpPipe] = set()
        self._found_names: set[str] = set()
        self._interface, self._on_crash, self._discover = interface, on_crash, discover
        self._tasks: list[asyncio.Task[None]] = []
        self._is_shutting_down = False

    def now(self) -> float:
        return clock.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return _NeverEarlyTimer(self.loop, delay, then) if delay > 0 else self.loop.call_soon(then)

    def dial(self, endpoint: Endpoint) -> TcpPipe:
        pipe = TcpPipe(self.pipes)
        pipe.dial(endpoint, self._interface, self._look_up)
        return pipe

    def discover(self, looking: bool, summary: TableSummary | None) -> None:
        self._discover(looking, summary)

    def write(self, job: Job, then: Job) -> None:
        """Run a write to the disk on another thread, and then call `then` on the loop.

        No task is made, because the write would start only at the loop's next turn, and every move
        waits for a write.
        """

        def written(_result: object) -> None:
            if not self._is_shutting_down:
                then()

        def failed(error: Exception) -> None:
            self.loop.call_exception_handler({"message": "A write failed.", "exception": error})

        start_in_background(self.loop, job, written, failed)

    async def listen(
        self, listening: socket.socket, accept: Callable[[Pipe], None], until: asyncio.Event
    ) -> None:
        with listening:
            server = await self.loop.create_server(
                lambda: TcpPipe(self.pipes, accept), sock=listening
            )
            try:
                await until.wait()
                # asyncio takes three turns of the loop to set up an accepted connection, and fails
                # if the server is closed meanwhile.
                self.loop.remove_reader(listening)
                for _ in range(3):
                    await asyncio.sleep(0)
            finally:
                server.close()

    def is_connected(self, endpoint: Endpoint) -> bool:
        return any(pipe.far == endpoint and pipe.reader for pipe in self.pipes)

    def is_unknown_name(self, host: str) -> bool:
        """Whether a host that was dialled is a name for which no address has been found."""
        return not is_dotted(host) and host not in self._found_names

    def keep_running(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run the coroutine as a task whose error, if it raises one, goes to the loop's handler."""
        task = self.loop.create_task(work)
        task.add_done_callback(lambda done: done.cancelled() or done.result())
        self._tasks = [*(other for other in self._tasks if not other.done()), task]
        return task

    async def shut_down(self, linger: float) -> None:
        """Cancel every task, and close every pipe that is still open after `linger` seconds."""
        self._is_shutting_down = True
        await _cancel(self._tasks)
        deadline = self.now() + linger
        while self.pipes and self.now() < deadline:
            await asyncio.sleep(0.005)
        for pipe in list(self.pipes):
            pipe.abort()
        await _cancel([task for task in asyncio.all_tasks() if task is not asyncio.current_task()])

    async def _look_up(self, host: str) -> list[str]:
        if is_dotted(host):
            return [host]
        try:
            found = await in_background(lambda: socket.getaddrinfo(host, None, socket.AF_INET))
        except (OSError, UnicodeError):
            return []
        self._found_names.add(host)
        return list(dict.fromkeys(str(endpoint[0]) for *_, endpoint in found))

    def _failed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is None or isinstance(error, OSError):
            return  # Only one socket has failed, and its pipe reports that it is lost.
        if not is_zeroconfs_fault(error):
            self._on_crash(error)


async def _cancel(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, asyncio.sleep(0), return_exceptions=True)


class _NeverEarlyTimer:
    """A timer that waits again if the loop fires it too soon.

    On Windows the loop's own clock is coarse, and its timers fire up to 31 ms early.
    """

    def __init__(
        self, loop: asyncio.AbstractEventLoop, delay: float, then: Callable[[], object]
    ) -> None:
        self._loop, self._due, self._then = loop, clock.now() + delay, then
        self._handle = loop.call_later(delay, self._ring)

    def cancel(self) -> None:
        self._handle.cancel()

    def _ring(self) -> None:
        if (left := self._due - clock.now()) > 0:
            self._handle = self._loop.call_later(left, self._ring)
        else:
            # The handle refers to this timer. Cancelling it breaks the reference cycle, so that
            # both are freed without the garbage collector.
            self._handle.cancel()
            self._then()
