"""What one seated laptop holds of a game, and the records that bring it back after a crash."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Annotated, Protocol

from msgspec import Meta, Struct, field

from engine.moves import Move
from engine.rules import MAX_SEATS
from net.model.fields import Count, Id, Secret, clean_names
from net.model.shares import Share, commitment_to, id_of
from net.model.table import GameEnd, Setup, Table

MAX_ENTRIES = 50_000


class LogEntry(Struct, frozen=True, array_like=True):
    """A move and its term. An empty one starts a term, or marks a void race."""

    term: Count
    move: Move | None


class _Record(Struct, frozen=True):
    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"  # records hold secrets


class Opened(_Record, tag="opened", frozen=True, kw_only=True):
    setup: Setup
    table: Table
    name: str  # as the player gave it, before any number was added
    token: Secret
    # A phone has the share of its seat. A laptop has its own seat's, if any, and its phones'.
    shares: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    key: Secret = b""  # The table key. A phone is not given it.
    seed: Secret | None = None
    solo: bool = False

    def __post_init__(self) -> None:
        clean_names(self, "name")


class Voted(_Record, tag="voted", frozen=True):
    term: Count
    candidate: Id | None


class Appended(_Record, tag="appended", frozen=True):
    """Replaces whatever stood from `start` on."""

    start: Count
    entries: tuple[LogEntry, ...]


class SeedHeld(_Record, tag="seedheld", frozen=True):
    seed: Secret


class TableSeen(_Record, tag="tableseen", frozen=True):
    table: Table


class Forked(_Record, tag="forked", frozen=True):
    setup: Setup
    term: Count
    entries: tuple[LogEntry, ...]


class Finished(_Record, tag="finished", frozen=True):
    seed: Secret
    events_digest: Secret = field(name="witness")  # of the events as this laptop was shown them
    bot_won: str | None = None  # the bot that won for a player who had left

    def __post_init__(self) -> None:
        clean_names(self, "bot_won")


Record = Opened | Voted | Appended | SeedHeld | TableSeen | Forked | Finished


class Journal(Protocol):
    def write(self, *records: Record) -> None:
        """A store's own journal returns once they would survive a flat battery."""

    def close(self) -> None: ...

    def discard(self) -> None: ...


def shares_fit(setup: Setup, seats: Collection[int], me: str) -> bool:
    """Whether these are seats of that game, and include our own seat if we have one."""
    return max(seats) < len(setup.seats) and setup.seat_of(me) in (None, *seats)


class GameLog:
    """Raises ValueError for a record that cannot follow those before it."""

    def __init__(self, opened: Opened, records: Iterable[Record] = ()) -> None:
        self.opened = opened
        self.me = id_of(opened.token)
        self.shares = {share.seat: share.secret for share in opened.shares}
        self.table = opened.table
        self.seed = opened.seed
        self.term = 0
        self.vote: str | None = None
        self.entries: list[LogEntry] = []
        self.ending: Finished | None = None
        self.journal: Journal | None = None
        # Calls back once all that has been kept so far is on the disk.
        self.when_written: Callable[[Callable[[], object]], object] = lambda then: then()
        self._adopt(opened.setup)
        for record in records:
            self._apply(record)

    def keep(self, record: Record) -> None:
        self._apply(record)
        if self.journal:
            self.journal.write(record)
        if self.ending:
            self.close()

    def close(self, discard: bool = False) -> None:
        journal, self.journal = self.journal, None
        if journal and discard:
            journal.discard()
        elif journal:
            journal.close()

    @property
    def voters(self) -> set[str]:
        """The ids in `Setup.laptops` for which this laptop answers: those whose shares it holds.

        That is the laptop's own member id. Only in a game that was dealt by release 1.2 or
        earlier can it be a phone's id, or several ids.
        """
        return self.setup.voters_for(self.shares)

    @property
    def has_a_vote(self) -> bool:
        """A laptop loses its vote if the game is forked while it is away."""
        return not self.voters.isdisjoint(self.setup.roster)

    @property
    def freshness(self) -> tuple[int, int]:
        """Move lists compare by last term, then length."""
        return (self.entries[-1].term if self.entries else 0, len(self.entries))

    @property
    def terms(self) -> tuple[tuple[int, int], ...]:
        """Each term and its number of entries: enough to find where two lists part."""
        runs = groupby(entry.term for entry in self.entries)
        return tuple((term, sum(1 for _ in run)) for term, run in runs)

    @property
    def moves(self) -> list[Move]:
        return [entry.move for entry in self.entries if entry.move]

    @property
    def win(self) -> GameEnd | None:
        return (
            GameEnd(self.setup.id, self.ending.seed, self.setup.forked_at) if self.ending else None
        )

    def end_among(self, wins: Iterable[GameEnd]) -> GameEnd | None:
        """That of this game, or else that of another branch of it."""
        ours = [win for win in wins if commitment_to(win.seed) == self.setup.commitment]
        return max(ours, key=lambda win: win.game == self.setup.id, default=None)

    def is_stopped_by(self, wins: Iterable[GameEnd]) -> bool:
        """Another branch of it may be stopped while this one goes on."""
        win = self.end_among(wins)
        return win is not None and win.stopped and win.game == self.setup.id

    def _apply(self, record: Record) -> None:
        match record:
            case Voted(term, candidate):
                self.term, self.vote = term, candidate
            case Appended(start, entries):
                if start > len(self.entries) or start + len(entries) > MAX_ENTRIES:
                    raise ValueError("moves are missing, or too many")
                self.entries[start:] = entries
            case SeedHeld(seed):
                self.seed = seed
            case TableSeen(table):
                self.table = table
            case Forked(setup, term, entries):
                self._adopt(setup)
                self.term, self.vote, self.entries = term, None, list(entries)
            case Finished(seed):
                self.seed, self.ending = seed, record
            case Opened():
                raise ValueError("a game is opened once")

    def _adopt(self, setup: Setup) -> None:
        seat = setup.seat_of(self.me)  # None for a laptop that only watches its phones play.
        if not shares_fit(setup, self.shares, self.me):
            raise ValueError("the shares do not fit the seats of the game")
        self.setup, self.seat = setup, seat
