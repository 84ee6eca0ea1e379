"""A laptop's Raft log of one game, and the records from which it is rebuilt after a restart."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Annotated, Protocol

from msgspec import Meta, Struct, field

from engine.moves import Move
from engine.rules import MAX_SEATS
from net.model.fields import Count, Id, IdOrEmpty, Secret, clean_names
from net.model.shares import Share, commitment_to, id_of
from net.model.table import GameEnd, Setup, Table

MAX_MOVES = 50_000  # The host stops a game whose log has this many entries.
# Stopping takes a few more entries, and so does each change of host before the stop is saved.
MAX_ENTRIES = MAX_MOVES + 1000


class LogEntry(Struct, frozen=True, array_like=True):
    """One entry of the Raft log.

    An entry with no move starts a term, marks a race that must be run again, or confirms a stop.
    """

    term: Count
    move: Move | None


class _SecretRecord(Struct, frozen=True):
    """The base of a saved game's records. They hold secrets, so their `repr` shows no fields."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Opened(_SecretRecord, tag="opened", frozen=True, kw_only=True):
    """The first record of a saved game: what this laptop or phone was given at the deal."""

    setup: Setup
    table: Table
    name: str  # The name that the player gave, before the host added any number to it.
    person: IdOrEmpty = ""  # The id of the person whose game this is. See `SetProfile.owner`.
    token: Secret
    # A phone has the share of its seat. A laptop has its own seat's, if any, and its phones'.
    shares: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    key: Secret = b""  # The table key. A phone is not given it.
    seed: Secret | None = None  # Only the host that dealt the game has the seed from the start.
    solo: bool = False  # The game is against bots, at a table that other laptops cannot see.

    def __post_init__(self) -> None:
        clean_names(self, "name")


class Voted(_SecretRecord, tag="voted", frozen=True):
    """A record of the current Raft term, and of the candidate voted for in that term, if any."""

    term: Count
    candidate: Id | None


class Appended(_SecretRecord, tag="appended", frozen=True):
    """A record of new log entries. They replace any entries from the index `start` on."""

    start: Count
    entries: tuple[LogEntry, ...]


class SeedHeld(_SecretRecord, tag="seedheld", frozen=True):
    """A record of the game's seed, which this laptop has rebuilt or was sent by a quitting host."""

    seed: Secret


class TableSeen(_SecretRecord, tag="tableseen", frozen=True):
    """A record of a later copy of the table, from which the game would be resumed."""

    table: Table


class Forked(_SecretRecord, tag="forked", frozen=True):
    """A record that the game goes on as a fork, with a new setup, term and list of entries."""

    setup: Setup
    term: Count
    entries: tuple[LogEntry, ...]


class Finished(_SecretRecord, tag="finished", frozen=True):
    """The last record of a game that was won. It holds the seed, which is public by then."""

    seed: Secret
    # This hash covers the events as this laptop was shown them. See `audit.py`.
    events_digest: Secret = field(name="witness")
    # The name of the stand-in, if it won for a player who was not there.
    bot_won: str | None = None

    def __post_init__(self) -> None:
        clean_names(self, "bot_won")


Record = Opened | Voted | Appended | SeedHeld | TableSeen | Forked | Finished


class Journal(Protocol):
    """The file to which the records of one game are appended."""

    def write(self, *records: Record) -> None:
        """Append the records. A journal on disk returns once they would survive a power cut."""

    def close(self) -> None: ...

    def discard(self) -> None: ...


def shares_fit(setup: Setup, seats: Collection[int], me: str) -> bool:
    """Whether all of `seats` exist in the game, and include the seat of member `me`, if any."""
    return max(seats) < len(setup.seats) and setup.seat_of(me) in (None, *seats)


class GameLog:
    """What one laptop knows of a game: the Raft term, vote and entries, and its secrets.

    It changes by applying records, and raises ValueError for a record that cannot follow the
    earlier ones. A phone has a `GameLog` too, which holds its share and no entries.
    """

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
        # This calls its argument once every record that was passed to `keep` is on the disk.
        self.when_written: Callable[[Callable[[], object]], object] = lambda then: then()
        self._use_setup(opened.setup)
        for record in records:
            self._apply(record)

    def keep(self, record: Record) -> None:
        """Apply the record and save it. The journal is closed after the game's last record."""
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
        """Whether this laptop is in the roster. A fork made in its absence leaves it out."""
        return not self.voters.isdisjoint(self.setup.roster)

    @property
    def freshness(self) -> tuple[int, int]:
        """The last entry's term and the log's length. In Raft, the higher pair is the newer log."""
        return (self.entries[-1].term if self.entries else 0, len(self.entries))

    @property
    def terms(self) -> tuple[tuple[int, int], ...]:
        """Each term with its number of entries, which is enough to find where two logs differ."""
        runs = groupby(entry.term for entry in self.entries)
        return tuple((term, sum(1 for _ in run)) for term, run in runs)

    @property
    def moves(self) -> list[Move]:
        return [entry.move for entry in self.entries if entry.move]

    @property
    def win(self) -> GameEnd | None:
        """The proof that this game was won, or None while it is unfinished."""
        if self.ending is None:
            return None
        return GameEnd(self.setup.id, self.ending.seed, self.setup.forked_at)

    def end_among(self, ends: Iterable[GameEnd]) -> GameEnd | None:
        """The end of this very game, or else the end of another fork of the same deal."""
        same_deal = [end for end in ends if commitment_to(end.seed) == self.setup.commitment]
        return max(same_deal, key=lambda end: end.game == self.setup.id, default=None)

    def is_stopped_by(self, ends: Iterable[GameEnd]) -> bool:
        """Whether `ends` proves that this game was stopped. Another fork's stop does not count."""
        end = self.end_among(ends)
        return end is not None and end.stopped and end.game == self.setup.id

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
                self._use_setup(setup)
                self.term, self.vote, self.entries = term, None, list(entries)
            case Finished(seed):
                self.seed, self.ending = seed, record
            case Opened():
                raise ValueError("a game is opened once")

    def _use_setup(self, setup: Setup) -> None:
        seat = setup.seat_of(self.me)  # A laptop whose only players are its phones has no seat.
        if not shares_fit(setup, self.shares, self.me):
            raise ValueError("the shares do not fit the seats of the game")
        self.setup, self.seat = setup, seat
