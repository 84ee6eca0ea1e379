"""The leader's side of Raft: copies the log to the other laptops, and counts who has saved what.

We don't use the library PySyncObj, since it unpickles what it reads from the network.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.moves import Move
from net.model.log import Appended, GameLog, LogEntry
from net.wire.connection import Incoming
from net.wire.frames import ProtocolError, frame
from net.wire.messages import AppendEntries, AssignShares, Join

ENTRIES_PER_MESSAGE = 256


def catch_up(log: GameLog, connection: Incoming, join: Join) -> None:
    """Make a returning laptop's log the same as ours.

    A phone is sent no entries, only a fork's setup.
    """
    seat_proof, start = join.seat_proof, 0
    assert seat_proof
    if seat_proof.game != log.setup.id:  # The game was forked while this guest was away.
        connection.send(AssignShares(log.setup, log.term), replies=1)
    else:
        # Find where the two logs begin to differ. Each run is a term and its number of entries. In
        # Raft, two logs that have the same term at one index are the same up to that index.
        for our_run, their_run in zip(log.terms, seat_proof.terms, strict=False):
            start += min(our_run[1], their_run[1]) if our_run[0] == their_run[0] else 0
            if our_run != their_run:
                break
    if not join.phone:
        for first in range(start, max(len(log.entries), start + 1), ENTRIES_PER_MESSAGE):
            entries = tuple(log.entries[first : first + ENTRIES_PER_MESSAGE])
            connection.send(AppendEntries(first, entries), replies=1)


class Follower(NamedTuple):
    """Another laptop to which the log is copied."""

    connection: Incoming
    voters: set[str]  # See `GameLog.voters`.


class Replication:
    """Appends entries to the host's log, and knows how many of them a quorum has saved."""

    def __init__(self, log: GameLog, on_committed: Callable[[], None]) -> None:
        """`on_committed` is called whenever `committed` grows."""
        self.committed = 0  # How many entries a quorum has saved. Only those entries may be shown.
        self._log, self._on_committed = log, on_committed
        self._followers: dict[str, Follower] = {}
        self._saved: dict[str, int] = {}  # By voter, how many entries are on their disk.
        self._inherited = len(log.entries)  # The entries from the terms of earlier hosts.

    @property
    def followers(self) -> dict[str, Follower]:
        """The followers that are still connected, by member id."""
        return {id: each for id, each in self._followers.items() if each.connection.open}

    def add_follower(self, id: str, connection: Incoming, seats: Iterable[int]) -> None:
        """Copy new entries to the laptop with this member id, which holds the shares of `seats`."""
        if id != self._log.me:
            self._followers[id] = Follower(connection, self._log.setup.voters_for(seats))

    def open_term(self) -> None:
        """Begin our term with an empty entry.

        In the first term, `Dealing` has already written it.
        """
        log = self._log
        if log.freshness == (log.term, 1):
            self._inherited = 0
            self._send_from(0)
        else:
            self.append(None)

    def append(self, move: Move | None) -> int:
        """Append an entry, send it to the followers, and return the log's new length."""
        log, start = self._log, len(self._log.entries)
        log.keep(Appended(start, (LogEntry(log.term, move),)))
        self._send_from(start)
        return start + 1

    def acknowledge(self, id: str, length: int) -> None:
        if length > len(self._log.entries):
            raise ProtocolError
        if follower := self._followers.get(id):
            self._note_saved(follower.voters, length)

    def _note_saved(self, voters: set[str], length: int) -> None:
        for voter in voters:
            self._saved[voter] = max(length, self._saved.get(voter, 0))
        if length > self.committed and (committed := self._saved_by_a_quorum()) > self.committed:
            self.committed = committed
            self._on_committed()

    def _saved_by_a_quorum(self) -> int:
        """Count the entries that a quorum has saved.

        As in Raft, entries from earlier terms count only once a quorum has saved one of our own
        term.
        """
        saved, log = self._saved, self._log
        for length in sorted(saved.values(), reverse=True):
            holders = (voter for voter in saved if saved[voter] >= length)
            if length > self._inherited and log.setup.is_quorum(holders, log.voters):
                return length
        return 0

    def _send_from(self, start: int) -> None:
        """Send the entries without waiting for our own disk, so that all disks work at once.

        That is safe: a host that restarts without an entry cannot host again in the same term.
        """
        log, length = self._log, len(self._log.entries)
        data = frame(AppendEntries(start, tuple(log.entries[start:])))
        for follower in self._followers.values():
            follower.connection.send(data, replies=1)
        log.when_written(lambda: self._note_saved(log.voters, length))
