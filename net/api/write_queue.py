"""Queues a store's writes and runs them in the background, so that a slow disk delays no peer.

A log changes in memory at once. Any message that promises that the change is on the disk, such as
an acknowledgement or a vote, must wait for `when_written`.
"""

from collections import deque
from collections.abc import Callable

from msgspec import Struct

from net.api.scene import Problem
from net.api.store import FinishedGame, SavedGame, Store, TableStore
from net.model.log import GameLog, Journal, Opened, Record
from net.model.restoring import SavedTable

Job = Callable[[], object]
# This runs the first job on another thread, and then the second job on the peer's thread.
Background = Callable[[Job, Job], None]


def at_once(job: Job, then: Job) -> None:
    """A `Background` with no other thread, for tests and the simulator."""
    job()
    then()


class _QueuedWrite(Struct):
    """One job for the disk, and the callbacks to run once it is done."""

    job: Job
    then: list[Job] = []


class WriteQueue:
    """A `Store` that wraps another store, and runs its writes one at a time in the background.

    What it reads is up to date only while it is not `busy`.
    """

    def __init__(self, store: Store, background: Background, on_problem: Job) -> None:
        self._store, self._background, self._on_problem = store, background, on_problem
        self._writes: deque[_QueuedWrite] = deque()  # The first write is the one that is running.
        self._problems: list[Problem] = []
        self._was_failing = False
        self.tables = _QueuedTables(self, store.tables)

    @property
    def busy(self) -> bool:
        return bool(self._writes)

    @property
    def is_failing(self) -> bool:
        return self._store.is_failing

    def when_written(self, then: Job) -> None:
        """Call `then` once every write that has been queued so far is done."""
        if self._writes:
            self._writes[-1].then.append(then)
        else:
            then()

    def create(self, opened: Opened) -> GameLog:
        journal = _QueuedJournal(self, None)
        self.add(lambda: journal.open(self._store.create(opened).journal))
        return self._queued(GameLog(opened), journal)

    def take(self, game: str) -> GameLog | None:
        log = self._store.take(game)
        return log and self._queued(log, _QueuedJournal(self, log.journal))

    def unfinished(self) -> list[SavedGame]:
        return self._store.unfinished()

    def endings(self) -> list[FinishedGame]:
        return self._store.endings()

    def problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems if self.busy else problems + self._store.problems()

    def add(self, job: Job) -> None:
        self._writes.append(_QueuedWrite(job))
        if len(self._writes) == 1:
            self._background(job, self._done)

    def is_last_in_line(self, job: Job | None) -> bool:
        """Whether the job is last in the queue and has not started, so it can still be changed."""
        return len(self._writes) > 1 and self._writes[-1].job is job

    def _queued(self, log: GameLog, journal: Journal) -> GameLog:
        log.journal, log.when_written = journal, self.when_written
        return log

    def _done(self) -> None:
        write = self._writes.popleft()
        problems, is_failing = self._store.problems(), self.is_failing
        if problems or is_failing != self._was_failing:
            self._problems += problems
            self._was_failing = is_failing
            self._on_problem()
        if self._writes:
            self._background(self._writes[0].job, self._done)
        for then in write.then:
            then()


class _QueuedTables:
    """The `TableStore` of a `WriteQueue`, whose writes wait in that queue."""

    def __init__(self, queue: WriteQueue, tables: TableStore) -> None:
        self._queue, self._tables = queue, tables
        self._waiting: list[SavedTable] = []
        self._job: Job | None = None

    def all(self) -> list[SavedTable]:
        return self._tables.all()

    def hold(self, member: str) -> bool:
        return self._tables.hold(member)

    def keep(self, saved: SavedTable) -> None:
        """Queue a write of the table.

        It replaces a table that is still waiting at the end of the queue, so that a slow disk does
        not fall ever further behind.
        """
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
    """A game's `Journal` whose writes wait in a `WriteQueue`."""

    def __init__(self, queue: WriteQueue, journal: Journal | None) -> None:
        self._queue, self._journal = queue, journal
        self._batch: list[Record] = []
        self._job: Job | None = None

    def open(self, journal: Journal | None) -> None:
        """Set the real journal, once the background thread has created a new game's file."""
        self._journal = journal

    def write(self, *records: Record) -> None:
        """Queue a write of the records.

        They join any records that are still waiting at the end of the queue and share their flush,
        so that a slow disk does not fall ever further behind.
        """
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
