"""Calls to the system that can be slow, kept off the loop so that they delay no heartbeat."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

_idle: list["_Worker"] = []  # kept, since starting a thread takes as long as a quick disk does


async def in_background(call: Callable[[], Result]) -> Result:
    """Not `asyncio.to_thread`, whose threads are waited for at exit, even one that hangs."""
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    outcome: Future[Result] = Future()
    worker.calls.put((call, outcome))
    return await asyncio.wrap_future(outcome)


class _Worker:
    def __init__(self) -> None:
        self.calls: SimpleQueue[tuple[Callable[[], object], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            _settle(*self.calls.get())
            _idle.append(self)


def _settle(call: Callable[[], Result], outcome: Future[Result]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)
