"""Runs slow system calls on other threads, so that they delay no heartbeat on the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

# Idle workers are reused, since starting a thread takes as long as a write to a quick disk.
_idle: list["_Worker"] = []


async def in_background(call: Callable[[], Result]) -> Result:
    """Run the call on a daemon thread, and return its result.

    `asyncio.to_thread` is not used, because Python waits for its threads at exit, even if one
    hangs.
    """
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    outcome: Future[Result] = Future()
    worker.calls.put((call, outcome))
    return await asyncio.wrap_future(outcome)


class _Worker:
    """A daemon thread that runs the calls in its queue, and is listed as idle between them."""

    def __init__(self) -> None:
        self.calls: SimpleQueue[tuple[Callable[[], object], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            _run_call(*self.calls.get())
            _idle.append(self)


def _run_call(call: Callable[[], Result], outcome: Future[Result]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)
