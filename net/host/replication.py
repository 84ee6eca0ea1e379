"""The host's side of Raft: copies moves to the seated laptops, and counts who holds what.

We don't use the library PySyncObj, since it unpickles what it reads.
"""

from collections.abc import Callable

from engine.moves import Move
from net.model.log import Appended, GameLog, LogEntry
from net.wire.connection import Incoming
from net.wire.frames import ProtocolError
from net.wire.messages import AppendEntries, AssignShares, SeatProof

ENTRIES_PER_FRAME = 256


def catch_up(log: GameLog, connection: Incoming, seat_proof: SeatProof) -> None:
    """Make the claimant's move list the same as ours."""
    start = 0
    if seat_proof.game != log.setup.id:
        connection.send(AssignShares(log.setup, log.term), replies=1)
    else:
        # Two lists with the same term at one place are the same up to there.
        for ours, theirs in zip(log.terms, seat_proof.terms, strict=False):
            start += min(ours[1], theirs[1]) if ours[0] == theirs[0] else 0
            if ours != theirs:
                break
    for first in range(start, max(len(log.entries), start + 1), ENTRIES_PER_FRAME):
        connection.send(
            AppendEntries(first, tuple(log.entries[first : first + ENTRIES_PER_FRAME])), 1
        )


class Replication:
    def __init__(self, log: GameLog, on_written: Callable[[], None]) -> None:
        self._log, self._on_written = log, on_written
        self._connections: dict[str, Incoming] = {}
        self._held: dict[str, int] = {}
        self._inherited = len(log.entries)

    @property
    def committed(self) -> int:
        """How many entries may be shown. Inherited ones count only under one of our own term."""
        held, log = self._held, self._log
        for length in sorted(held.values(), reverse=True):
            holders = (id for id in held if held[id] >= length)
            if length > self._inherited and log.setup.is_quorum(holders, log.me):
                return length
        return 0

    def attach(self, id: str, connection: Incoming) -> None:
        if id != self._log.me:
            self._connections[id] = connection

    def open_term(self) -> None:
        """With an empty entry. A dealer has written its own already."""
        log = self._log
        if log.freshness == (log.term, 1):
            self._inherited = 0
            self._share(0)
        else:
            self.append(None)

    def append(self, move: Move | None) -> int:
        """Returns the log's new length."""
        log, start = self._log, len(self._log.entries)
        log.keep(Appended(start, (LogEntry(log.term, move),)))
        self._share(start)
        return start + 1

    def acknowledge(self, id: str, length: int) -> None:
        if length > len(self._log.entries):
            raise ProtocolError
        if id in self._connections:
            self._held[id] = max(length, self._held.get(id, 0))

    def _share(self, start: int) -> None:
        """The disks work side by side: a host that restarts without it needs a new term anyway."""
        log, length = self._log, len(self._log.entries)

        def written() -> None:
            self._held[log.me] = length
            self._on_written()

        for connection in self._connections.values():
            connection.send(AppendEntries(start, tuple(log.entries[start:])), replies=1)
        log.when_written(written)
