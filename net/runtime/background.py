"""Runs slow system calls on other threads, so that they delay no heartbeat on the event loop."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

# Idle workers are reused, since starting a thread takes as long as a write to a quick disk.
_idle: list["_Worker"] = []


def start_in_background(
    loop: asyncio.AbstractEventLoop,
    call: Callable[[], Result],
    on_result: Callable[[Result], object],
    on_error: Callable[[Exception], object],
) -> None:
    """Start the call at once on a daemon thread, and give its outcome to a callback on the loop.

    `asyncio.to_thread` is not used, because Python waits for its threads at exit, even if one
    hangs.
    """

    def run(worker: _Worker) -> None:
        try:
            report = partial(on_result, call())
        except Exception as error:
            report = partial(on_error, error)
        _idle.append(worker)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(report)

    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    worker.jobs.put(run)


async def in_background(call: Callable[[], Result]) -> Result:
    """Run the call on a daemon thread, and return its result."""
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[Result] = loop.create_future()

    def unless_cancelled(settle: Callable[[Any], None]) -> Callable[[Any], None]:
        return lambda value: None if outcome.cancelled() else settle(value)

    start_in_background(
        loop, call, unless_cancelled(outcome.set_result), unless_cancelled(outcome.set_exception)
    )
    return await outcome


class _Worker:
    """A daemon thread that runs the jobs in its queue. Each job is given the worker."""

    def __init__(self) -> None:
        self.jobs: SimpleQueue[Callable[[_Worker], None]] = SimpleQueue()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            self.jobs.get()(self)
