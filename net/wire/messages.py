"""The messages between laptops, apart from the players' actions in `net/model/actions.py`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from engine.events import Event
from engine.rules import MAX_SEATS
from engine.view import View
from net.model.actions import Message, Reaction
from net.model.changes import TableChange
from net.model.fields import (
    Contact,
    Count,
    Id,
    Names,
    Port,
    SeatNumber,
    Seconds,
    Secret,
    clean_names,
)
from net.model.log import LogEntry
from net.model.member import Face
from net.model.options import TableOptions
from net.model.shares import Share
from net.model.summary import TableSummary
from net.model.table import MAX_DEPARTED, GameEnds, Score, Setup, Table

VERSION = 2  # Laptops share a table only if they have the same.
WATCHING_VERSION = 1  # The manual tells other programs to send this, and no port, to watch a table.

Voters = Annotated[tuple[Id, ...], Meta(max_length=MAX_SEATS)]  # See `GameLog.voters`.
Duration = Annotated[float, Meta(ge=0, le=1e12)]


# Every connection


class Hello(Message, tag="hello", frozen=True, kw_only=True):
    """The first message in each direction."""

    version: Count
    # This repeats `version`. Releases up to 1.2 read it to tell their player to update.
    oldest: Count | None = None
    process: Id | None = None
    challenge: Secret = b""
    port: Port = 0
    table: Id | None = None  # lets a table-mate who is looking for us learn our new address


class Ping(Message, tag="ping", frozen=True):
    """A heartbeat and a clock probe, with what the caller has measured so far."""

    sent: Seconds
    offset: Seconds | None = None
    doubt: Duration = 0.0
    round_trip: Duration = 0.0
    silence: Duration = 0.0  # since the caller last heard anything


class Pong(Message, tag="pong", frozen=True):
    sent: Seconds
    time: Seconds


class CloseReason(StrEnum):
    QUIT = "quit"
    LOST = "lost"
    SILENT = "silent"
    NOT_HOSTING = "not-hosting"
    REPLACED = "replaced"
    REMOVED = "removed"
    LOCKED = "locked"
    TABLE_FULL = "table-full"
    NO_SHARE = "no-share"
    CALLER_MUST_UPDATE = "caller-must-update"
    LISTENER_MUST_UPDATE = "listener-must-update"
    MALFORMED = "malformed"
    FRAME_TOO_BIG = "frame-too-big"
    NESTED_TOO_DEEP = "nested-too-deep"
    TOO_FAST = "too-fast"
    TOO_MANY_CONNECTIONS = "too-many-connections"
    NO_HELLO = "no-hello"


class Bye(Message, tag="bye", frozen=True):
    reason: str  # A `CloseReason`. A laptop of another version may give one that we do not know.


# Between laptops that are connected, when neither has joined the other


class RaftStatus(Struct, frozen=True, kw_only=True):
    """Where a seated laptop stands in a running game."""

    game: Id
    commitment: Secret
    forked_from: tuple[Id, ...]
    forked_at: Count
    term: Count
    freshness: tuple[Count, Count]
    hosting: bool
    hostless: bool
    needs_share: bool  # elected, and still without the seed
    voters: Voters
    go_on_asked_by: Id | None  # The member who would go on without the missing laptops.
    would_go_on: bool  # Someone here has chosen that, or another laptop has asked us to.

    def statement(self, member: str | None) -> tuple[object, ...]:
        flags = (
            self.hosting,
            self.hostless,
            self.needs_share,
            self.would_go_on,
            self.go_on_asked_by,
        )
        lineage = (self.game, self.forked_from, self.forked_at)
        return ("status", member, self.voters, *lineage, self.term, self.freshness, *flags)


class PeerStatus(Message, tag="peerstatus", frozen=True, kw_only=True):
    """Sent after the hellos, and again whenever it changes. A caller sends it to table-mates."""

    member: Id | None = None
    table: Id | None = None
    origin: Id | None = None  # See `Table.origin`.
    # A host sends this. So does a laptop whose game has too few players left to elect a host.
    summary: TableSummary | None = None
    host: Contact | None = None  # if we are a guest
    could_host: bool = False  # seated between games, and without a host
    game_ends: GameEnds = ()  # at its table, and before that on this laptop
    writing: bool = False  # it has no host, and a vote of its may be waiting for its disk
    raft: RaftStatus | None = None
    proof: Secret = b""  # of the standing, with the table key

    @property
    def hosted(self) -> TableSummary | None:
        """The sender's table, if the sender is its host."""
        return None if self.summary and self.summary.hostless else self.summary

    @property
    def is_hostless(self) -> bool:
        return self.summary is not None and self.summary.hostless

    def is_of(self, table: Table) -> bool:
        """Whether its sender is at that table, or at one restored from the same."""
        return self.table == table.id or self.origin == table.origin

    @property
    def may_go_on(self) -> bool:
        """Watchers who have only each other must not keep a dead table alive."""
        return bool(self.hosted or self.host or self.raft or self.could_host)


# Between the laptops of a game that has no host. Each proof is made with the table key.


class RequestVote(Message, tag="requestvote", frozen=True):
    candidate: Id
    term: Count
    freshness: tuple[Count, Count]
    proof: Secret


class Vote(Message, tag="vote", frozen=True):
    voters: Voters
    term: Count
    restored: bool  # the voter has heard no host since it came back from disk
    proof: Secret


class ShareForFork(Message, tag="shareforfork", frozen=True):
    """A sealed share, from one who would go on without the others to one with newer moves."""

    share: Share


# Guest to host


class SeatProof(Struct, frozen=True, kw_only=True):
    """To a seat in a running game."""

    game: Id
    commitment: Secret
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    term: Count
    terms: tuple[tuple[Count, Count], ...]
    proof: Secret  # made with the seat's share
    share: Share | None = None  # sealed, and only to an elected host that needs it


class Bookmark(Struct, frozen=True):
    """How much of a game a screen has shown: the deal and each move are a step."""

    game: Id
    steps: Count
    digest: Secret  # of the commitment and those moves


class PhoneStatus(Message, tag="phonestatus", frozen=True):
    """A phone sends this in its `Join`, and again whenever it falls asleep or wakes."""

    laptop: Id  # The member id of the laptop that the phone plays through.
    asleep: bool = False


class Join(Message, tag="join", frozen=True, kw_only=True):
    token: Secret
    name: str  # the host cleans it
    contact: Contact
    child: bool = False
    spectate: bool = False
    seat_proof: SeatProof | None = None
    bookmark: Bookmark | None = None
    # So that a table knows us again after a restart.
    earlier_ids: Annotated[tuple[Id, ...], Meta(max_length=MAX_DEPARTED)] = ()
    score: Score | None = None  # at a table that is merging into this one
    phone: PhoneStatus | None = None
    face: Face = ""
    earlier_token: Secret = b""  # our latest at this table, so that its lock knows us under another
    copy: Table | None = None  # ours, for a restored lobby whose own may be older
    options: TableOptions | None = None  # As we last saw them at this table.


class AppendAck(Message, tag="appendack", frozen=True):
    """So many entries of this game are on our disk. Holding none acknowledges the share."""

    game: Id
    length: Count


class Slap(Message, tag="slap", frozen=True):
    """Both stamps are on the guest's clock. The host distrusts them, so any number may come."""

    race: Id
    pressed: float
    painted: float


class Relocate(Message, tag="relocate", frozen=True):
    contact: Contact


class GoOn(Message, tag="goon", frozen=True):
    """Without those whom the table is waiting for."""


# Host to guest


class TableIs(Message, tag="tableis", frozen=True):
    table: Table


class AssignShares(Message, tag="assignshares", frozen=True):
    """A seat in a new game. Into a fork of one's own game, it needs no secrets."""

    setup: Setup
    term: Count
    shares: Annotated[tuple[Share, ...], Meta(max_length=MAX_SEATS)] = ()
    key: Secret = b""


class AppendEntries(Message, tag="appendentries", frozen=True):
    start: Count
    entries: tuple[LogEntry, ...]


class Reveal(Struct, frozen=True):
    race: Id
    at: Seconds  # on the host's clock
    slappers: tuple[SeatNumber, ...]  # the seats whose own laptops are to slap


class Show(Message, tag="show", frozen=True, kw_only=True, omit_defaults=True):
    """Steps that a quorum holds, as this viewer may see them."""

    start: Count
    events: tuple[Event, ...]
    bookmark: Bookmark
    setup: Setup | None = None  # in the first of a game on each connection
    view: View | None = None  # in the last of a batch, with the keys below
    live: bool = True
    reveal: Reveal | None = None  # show none of this before then
    bot_moves_at: Seconds | None = None
    waited: Count = 0  # seconds for the player whose turn it is. Sent only at `NUDGE` and `IDLE`
    seed: Secret | None = None  # at the win
    bot_won: str | None = None  # at the win: the bot that won it for a player who was not there

    def __post_init__(self) -> None:
        clean_names(self, "bot_won")


class Refusal(Message, tag="refusal", frozen=True):
    reason: str  # A `Reason` or a `Denial`.
    change: TableChange | None = None  # The change that the player has made too often.
    wait: Duration = 0.0  # until it is allowed again


class TableChanged(Message, tag="tablechanged", frozen=True):
    """Who changed something at the table."""

    change: TableChange
    by: Names
    whom: str | None = None
    amount: Count = 0

    def __post_init__(self) -> None:
        clean_names(self, "by", "whom")


class OptionSet(Message, tag="optionset", frozen=True):
    """Who changed which option. The table that was sent just before this has the new value."""

    by: Id
    option: str


class ReactionShown(Message, tag="reactionshown", frozen=True):
    member: Id
    reaction: Reaction


class MergeInto(Message, tag="mergeinto", frozen=True):
    """This table is merging into another."""

    table: Id
    contact: Contact


class Handover(Message, tag="handover", frozen=True):
    """From a host that quits: the seed, and its vote for this term."""

    term: Count
    seed: Secret
    voters: Voters
