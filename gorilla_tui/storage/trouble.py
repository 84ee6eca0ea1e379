"""Keeps trying the writes that a disk has refused, and reports each problem with files once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Timer

from net.api.scene import Problem, ProblemKind

RETRY_WAIT = 3.0  # Seconds between two tries of a write that the disk has refused.


class FailedWrites:
    """The writes that the disk has refused. Each is tried again until it works."""

    def __init__(self) -> None:
        # This is called, on any thread, when a write begins to fail or works again.
        self.on_change: Callable[[], object] = lambda: None
        self._causes: dict[Callable[[], object], str] = {}
        self._lock, self._is_retry_due = Lock(), False

    @property
    def causes(self) -> list[str]:
        """The system's words for why each write failed. The list is empty if all is saved."""
        with self._lock:
            return [*self._causes.values()]

    @contextmanager
    def trying(self, save: Callable[[], object]) -> Iterator[None]:
        """Catch an `OSError` from this block, and if there is one, call `save` again later.

        `save` is the method that holds the block. Any thread may call it, so it must take its
        owner's lock, and write whatever is the latest by then.
        """
        cause = None
        try:
            yield
        except OSError as error:
            cause = error.strerror or str(error)
        with self._lock:
            before = self._causes.pop(save, None)
            if cause is not None:
                self._causes[save] = cause
                self._retry_later()
        if cause != before:
            self.on_change()

    def retry(self) -> None:
        with self._lock:
            saves, self._is_retry_due = [*self._causes], False
        for save in saves:
            save()

    def _retry_later(self) -> None:
        if not self._is_retry_due:
            self._is_retry_due, timer = True, Timer(RETRY_WAIT, self.retry)
            timer.daemon = True
            with suppress(RuntimeError):  # Python is exiting, and starts no more threads.
                timer.start()


class FileProblems:
    """The problems with all of a laptop's files and its phones', for the laptop's own screen.

    Each is reported once. So a full disk gets one warning, however many files it refuses.
    """

    def __init__(self) -> None:
        # This is called, on any thread, when there is a new problem or saving works again.
        self.on_change: Callable[[], object] = lambda: None
        self._new: list[Problem] = []
        self._reported: set[object] = set()
        self._lock = Lock()

    def report(self, subject: object, problem: Problem) -> None:
        """Report a problem, unless one has already been reported for the same subject."""
        with self._lock:
            if subject in self._reported:
                return
            self._reported.add(subject)
            self._new.append(problem)
        self.on_change()

    def watch(self, writes: FailedWrites) -> None:
        def report_causes() -> None:
            for cause in writes.causes:
                self.report(cause, Problem(ProblemKind.CANNOT_SAVE, cause))
            self.on_change()

        writes.on_change = report_causes
        report_causes()

    def take_new(self) -> list[Problem]:
        with self._lock:
            problems, self._new = self._new, []
        return problems
