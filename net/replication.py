"""The host's side of Raft: copies moves to the seated laptops, and counts who holds what."""

from engine.moves import Move
from net.frames import Offence
from net.ledger import Appended, Entry, Ledger
from net.link import Caller
from net.messages import Append, Claim, Enrol

ENTRIES_PER_FRAME = 256


def catch_up(ledger: Ledger, link: Caller, claim: Claim) -> None:
    """Make the claimant's move list the same as ours."""
    start = 0
    if claim.game != ledger.setup.id:
        link.send(Enrol(ledger.setup, ledger.term), replies=1)
    else:
        # Two lists with the same term at one place are the same up to there.
        for ours, theirs in zip(ledger.terms, claim.terms, strict=False):
            start += min(ours[1], theirs[1]) if ours[0] == theirs[0] else 0
            if ours != theirs:
                break
    for first in range(start, max(len(ledger.entries), start + 1), ENTRIES_PER_FRAME):
        link.send(Append(first, tuple(ledger.entries[first : first + ENTRIES_PER_FRAME])), 1)


class Replication:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._links: dict[str, Caller] = {}
        self._held: dict[str, int] = {}
        self._inherited = len(ledger.entries)

    @property
    def committed(self) -> int:
        """How many entries may be shown. Inherited ones count only under one of our own term."""
        held, ledger = self._held, self._ledger
        for length in sorted(held.values(), reverse=True):
            holders = (id for id in held if held[id] >= length)
            if length > self._inherited and ledger.setup.is_quorum(holders, ledger.me):
                return length
        return 0

    def attach(self, id: str, link: Caller) -> None:
        if id != self._ledger.me:
            self._links[id] = link

    def append(self, move: Move | None) -> None:
        ledger = self._ledger
        start, entries = len(ledger.entries), (Entry(ledger.term, move),)
        # A dealer that restarts with no entry must be sure that it sent none. Later ones are sent
        # first, so that the disks work side by side: a restarted host needs a new term anyway.
        if not start:
            ledger.keep(Appended(start, entries))
        for link in self._links.values():
            link.send(Append(start, entries), replies=1)
        if start:
            ledger.keep(Appended(start, entries))
        self._held[ledger.me] = len(ledger.entries)

    def acknowledge(self, id: str, length: int) -> None:
        if length > len(self._ledger.entries):
            raise Offence
        if id in self._links:
            self._held[id] = max(length, self._held.get(id, 0))
