"""Keeps a slow disk from holding up a peer: writes wait their turn, and are done elsewhere.

A log changes at once. Whatever promises that it would survive a flat battery, such as an
acknowledgement or a vote, waits for `when_written`.
"""

from collections import deque
from collections.abc import Callable

from msgspec import Struct

from net.api.scene import Problem
from net.api.store import Ending, Saved, Store, Tables
from net.model.log import GameLog, Journal, Opened, Record
from net.model.restoring import SavedTable

Job = Callable[[], object]
Background = Callable[[Job, Job], None]  # runs the first elsewhere, and then the second here


def at_once(job: Job, then: Job) -> None:
    job()
    then()


class _Step(Struct):
    job: Job
    then: list[Job] = []


class WriteQueue:
    """A `Store` over another. What it reads is up to date only when it is not `busy`."""

    def __init__(self, store: Store, background: Background, on_problem: Job) -> None:
        self._store, self._background, self._on_problem = store, background, on_problem
        self._steps: deque[_Step] = deque()  # the first is under way
        self._problems: list[Problem] = []
        self.tables = _QueuedTables(self, store.tables)

    @property
    def busy(self) -> bool:
        return bool(self._steps)

    def when_written(self, then: Job) -> None:
        """Once all that has been asked for so far is done."""
        if self._steps:
            self._steps[-1].then.append(then)
        else:
            then()

    def create(self, opened: Opened) -> GameLog:
        journal = _QueuedJournal(self, None)
        self.add(lambda: journal.open(self._store.create(opened).journal))
        return self._queued(GameLog(opened), journal)

    def take(self, game: str) -> GameLog | None:
        log = self._store.take(game)
        return log and self._queued(log, _QueuedJournal(self, log.journal))

    def unfinished(self) -> list[Saved]:
        return self._store.unfinished()

    def endings(self) -> list[Ending]:
        return self._store.endings()

    def problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems if self.busy else problems + self._store.problems()

    def add(self, job: Job) -> None:
        self._steps.append(_Step(job))
        if len(self._steps) == 1:
            self._background(job, self._done)

    def is_last_in_line(self, job: Job | None) -> bool:
        return len(self._steps) > 1 and self._steps[-1].job is job

    def _queued(self, log: GameLog, journal: Journal) -> GameLog:
        log.journal, log.when_written = journal, self.when_written
        return log

    def _done(self) -> None:
        step = self._steps.popleft()
        if problems := self._store.problems():
            self._problems += problems
            self._on_problem()
        if self._steps:
            self._background(self._steps[0].job, self._done)
        for then in step.then:
            then()


class _QueuedTables:
    def __init__(self, queue: WriteQueue, tables: Tables) -> None:
        self._queue, self._tables = queue, tables
        self._waiting: list[SavedTable] = []
        self._job: Job | None = None

    def all(self) -> list[SavedTable]:
        return self._tables.all()

    def hold(self, saved: SavedTable) -> bool:
        return self._tables.hold(saved)

    def keep(self, saved: SavedTable) -> None:
        """It replaces one that still waits its turn, so no disk falls ever further behind."""
        if self._queue.is_last_in_line(self._job):
            self._waiting[0] = saved
            return
        waiting = self._waiting = [saved]
        self._job = lambda: self._tables.keep(waiting[0])
        self._queue.add(self._job)

    def release(self) -> None:
        self._queue.when_written(self._tables.release)

    def discard(self, table_id: str) -> None:
        self._queue.add(lambda: self._tables.discard(table_id))


class _QueuedJournal:
    def __init__(self, queue: WriteQueue, journal: Journal | None) -> None:
        self._queue, self._journal = queue, journal
        self._batch: list[Record] = []
        self._job: Job | None = None

    def open(self, journal: Journal | None) -> None:
        self._journal = journal

    def write(self, *records: Record) -> None:
        """Records that wait together share one flush, so no disk falls ever further behind."""
        if self._queue.is_last_in_line(self._job):
            self._batch += records
            return
        batch = self._batch = list(records)
        self._job = lambda: self._journal.write(*batch) if self._journal else None
        self._queue.add(self._job)

    def close(self) -> None:
        self._queue.add(lambda: self._journal.close() if self._journal else None)

    def discard(self) -> None:
        self._queue.add(lambda: self._journal.discard() if self._journal else None)
