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
    IdOrEmpty,
    Names,
    Port,
    SeatNumber,
    Seconds,
    Secret,
    clean_names,
)
from net.model.identity import MAX_OTHER_TOKENS
from net.model.log import LogEntry
from net.model.member import Face
from net.model.options import TableOptions
from net.model.shares import Share
from net.model.summary import TableSummary
from net.model.table import GameEnds, Score, Setup, Table

VERSION = 2  # Laptops share a table only if they speak the same version of the protocol.
WATCHING_VERSION = 1  # The manual tells other programs to send this, and no port, to watch a table.

Voters = Annotated[tuple[Id, ...], Meta(max_length=MAX_SEATS)]  # See `GameLog.voters`.
Duration = Annotated[float, Meta(ge=0, le=1e12)]


# These messages are sent on every connection.


class Hello(Message, tag="hello", frozen=True, kw_only=True):
    """The first message in each direction. It gives the sender's version of the protocol."""

    version: Count
    # This repeats `version`. Releases up to 1.2 read it to tell their player to update.
    oldest: Count | None = None
    process: Id | None = None  # A random id for this run of the app.
    challenge: Secret = b""  # Random bytes that the other side's proofs must answer.
    port: Port = 0  # The port on which the sender listens, or 0 if it does not listen.
    # The sender's table. Another laptop at that table learns from this where to dial the sender.
    table: Id | None = None


class Ping(Message, tag="ping", frozen=True):
    """The caller's heartbeat and clock probe, with its measurements so far, all in seconds."""

    sent: Seconds  # The time on the caller's clock.
    offset: Seconds | None = None  # The listener's time minus the caller's, once that is known.
    doubt: Duration = 0.0  # The most by which `offset` may be wrong.
    round_trip: Duration = 0.0
    silence: Duration = 0.0  # How long ago the caller last received a message.


class Pong(Message, tag="pong", frozen=True):
    """The answer to a `Ping`. It repeats `sent`, and adds the `time` on the listener's clock."""

    sent: Seconds
    time: Seconds


class CloseReason(StrEnum):
    """Why a connection has ended."""

    QUIT = "quit"
    LOST = "lost"
    SILENT = "silent"
    NOT_HOSTING = "not-hosting"
    REPLACED = "replaced"  # Another copy of the app has joined with the same token.
    REMOVED = "removed"
    LOCKED = "locked"
    TABLE_FULL = "table-full"
    NO_SHARE = "no-share"  # The caller has a seat in the running game, but not its share.
    CALLER_MUST_UPDATE = "caller-must-update"
    LISTENER_MUST_UPDATE = "listener-must-update"
    MALFORMED = "malformed"
    FRAME_TOO_BIG = "frame-too-big"
    NESTED_TOO_DEEP = "nested-too-deep"
    TOO_FAST = "too-fast"
    TOO_MANY_CONNECTIONS = "too-many-connections"
    NO_HELLO = "no-hello"


class Bye(Message, tag="bye", frozen=True):
    """The last message on a connection, which says why the sender is closing it."""

    reason: str  # This is a `CloseReason`, but a laptop of another version may send an unknown one.


# These messages pass between connected laptops when neither has joined the other.


class RaftStatus(Struct, frozen=True, kw_only=True):
    """A laptop's Raft state in a running game. Laptops use it to find or to elect a host."""

    game: Id
    commitment: Secret
    forked_from: tuple[Id, ...]
    forked_at: Count
    term: Count
    freshness: tuple[Count, Count]  # See `GameLog.freshness`.
    hosting: bool
    hostless: bool
    needs_share: bool  # The sender has won the election, but needs a second share for the seed.
    voters: Voters
    go_on_asked_by: Id | None  # The member who would go on without the missing laptops.
    # The sender would fork the game, at its own player's or another laptop's wish.
    would_go_on: bool

    def statement(self, member: str | None) -> tuple[object, ...]:
        """The values that `PeerStatus.proof` signs."""
        game = (self.game, self.forked_from, self.forked_at)
        role = (self.hosting, self.hostless, self.needs_share)
        forking = (self.would_go_on, self.go_on_asked_by)
        return ("status", member, self.voters, *game, self.term, self.freshness, *role, *forking)


class PeerStatus(Message, tag="peerstatus", frozen=True, kw_only=True):
    """Says which table the sender is at, who hosts it, and the sender's state in its game.

    A listener sends it after the hellos, and again whenever it changes. A caller sends it only to
    the other laptops of its game.
    """

    member: Id | None = None
    table: Id | None = None
    origin: Id | None = None  # See `Table.origin`.
    # A host sends this. So does a laptop whose game has too few players left to elect a host.
    summary: TableSummary | None = None
    host: Contact | None = None  # If the sender is a guest, this is where its host listens.
    could_host: bool = False  # The sender has no host and no running game, and may host its table.
    game_ends: GameEnds = ()  # The ends of the latest games at the sender's table or on its laptop.
    writing: bool = False  # The sender has cast a vote that is still being written to its disk.
    raft: RaftStatus | None = None
    proof: Secret = b""  # This signs `raft` with the table key.

    @property
    def hosted(self) -> TableSummary | None:
        """The sender's table, if the sender is its host."""
        return None if self.summary and self.summary.hostless else self.summary

    @property
    def is_hostless(self) -> bool:
        return self.summary is not None and self.summary.hostless

    def is_of(self, table: Table) -> bool:
        """Whether the sender is at that table, or at another table with the same origin."""
        return self.table == table.id or self.origin == table.origin

    @property
    def may_go_on(self) -> bool:
        """Whether the sender has a host, is a host, or could become a host.

        This is false for a spectator with no host, so that spectators do not wait for each other at
        a table that every player has left.
        """
        return bool(self.hosted or self.host or self.raft or self.could_host)


# These messages pass between the laptops of a game with no host. Proofs use the table key.


class RequestVote(Message, tag="requestvote", frozen=True):
    """Raft's request for a vote: the candidate asks to become the game's host for this term."""

    candidate: Id
    term: Count
    freshness: tuple[Count, Count]
    proof: Secret


class Vote(Message, tag="vote", frozen=True):
    """Grants a `RequestVote`, on behalf of every id in `voters`."""

    voters: Voters
    term: Count
    restored: bool  # The voter has had no host since it resumed the game from its disk.
    proof: Secret


class ShareForFork(Message, tag="shareforfork", frozen=True):
    """Gives a sealed share to a laptop with a newer log, which can then fork and host the game."""

    share: Share


# A guest sends these messages to its host.


class SeatProof(Struct, frozen=True, kw_only=True):
    """The part of a `Join` that proves the right to seats in a running game, by their shares."""

    game: Id
    commitment: Secret
    seats: Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    term: Count
    terms: tuple[tuple[Count, Count], ...]  # See `GameLog.terms`.
    proof: Secret  # See `proof_of_shares`.
    # A sealed share is sent only to an elected host that lacks the seed.
    share: Share | None = None


class Bookmark(Struct, frozen=True):
    """How much of a game a screen has shown. The deal is one step, and so is each move."""

    game: Id
    steps: Count
    digest: Secret  # A hash of the game's commitment and of the moves that were shown.


class PhoneStatus(Message, tag="phonestatus", frozen=True):
    """A phone sends this in its `Join`, and again whenever it falls asleep or wakes."""

    laptop: Id  # The member id of the laptop that the phone plays through.
    asleep: bool = False


class Join(Message, tag="join", frozen=True, kw_only=True):
    """Asks a host to admit the sender to its table, as a player or as a spectator."""

    token: Secret
    name: str  # The host cleans the name, and adds a number if it is taken.
    contact: Contact
    child: bool = False
    spectate: bool = False
    seat_proof: SeatProof | None = None
    bookmark: Bookmark | None = None
    person: IdOrEmpty = ""  # The sender's public id, which only labels the standings.
    # This is the sender's score at its last table, which is kept when two tables merge.
    score: Score | None = None
    phone: PhoneStatus | None = None
    face: Face = ""  # The animal that the sender chose.
    given_face: Face = ""
    # These are the same person's other tokens at this table. See `Member.other_ids`.
    other_tokens: Annotated[tuple[Secret, ...], Meta(max_length=MAX_OTHER_TOKENS)] = ()
    # The sender's copy of the table, for a restored lobby whose own copy may be older.
    copy: Table | None = None
    options: TableOptions | None = None  # The options as the sender last saw them at this table.


class AppendAck(Message, tag="appendack", frozen=True):
    """Tells the host that the first `length` entries of the game's log are on the sender's disk.

    The answer to `AssignShares` has a length of 0, and says that the shares are on the disk.
    """

    game: Id
    length: Count


class Slap(Message, tag="slap", frozen=True):
    """A player's slap, with the times at which the gorilla was painted and the key was pressed.

    Both times are on the guest's clock. They have no limits here, because `net/race/timing.py`
    checks them.
    """

    race: Id
    pressed: float
    painted: float


class Relocate(Message, tag="relocate", frozen=True):
    """Tells the host that the sender's addresses have changed."""

    contact: Contact


class GoOn(Message, tag="goon", frozen=True):
    """Asks the host to go on with the game, without the players whom the table is waiting for."""


# A host sends these messages to its guests.


class TableIs(Message, tag="tableis", frozen=True):
    """The whole table, which the host sends when it admits a guest and after every change."""

    table: Table


class AssignShares(Message, tag="assignshares", frozen=True):
    """Gives a laptop or a phone the setup of a new game, with its shares and the current term.

    Only a laptop gets the table `key`. For a fork of a game that the guest already holds, neither
    the shares nor the key are sent.
    """

    setup: Setup
    term: Count
    shares: Annotated[tuple[Share, ...], Meta(max_length=MAX_SEATS)] = ()
    key: Secret = b""


class AppendEntries(Message, tag="appendentries", frozen=True):
    """Raft's message from leader to follower: replace the log from index `start` with `entries`."""

    start: Count
    entries: tuple[LogEntry, ...]


class Reveal(Struct, frozen=True):
    """When every screen must show the gorilla of a race, and which seats are to slap."""

    race: Id
    at: Seconds  # The time is on the host's clock.
    # These are the seats whose players slap on their own screens. The host slaps for any bots.
    slappers: tuple[SeatNumber, ...]


class Show(Message, tag="show", frozen=True, kw_only=True, omit_defaults=True):
    """Gives a screen the steps of the game that a quorum has saved, with others' cards hidden."""

    start: Count  # How many steps come before these. See `Bookmark`.
    events: tuple[Event, ...]
    bookmark: Bookmark
    setup: Setup | None = None  # This is sent once for each game on each connection.
    # Only the last message of a batch has a view, and the fields after `live`.
    view: View | None = None
    live: bool = True  # This is False for past steps that the screen is catching up on.
    reveal: Reveal | None = None  # The guest must show nothing of this message before the reveal.
    bot_moves_at: Seconds | None = None  # This is `Scene.bot_moves_at`, but on the host's clock.
    waited: Count = 0  # See `Scene.waited`.
    seed: Secret | None = None  # The seed is sent once the game has been won.
    # The name of the stand-in, if it won for a player who was not there.
    bot_won: str | None = None

    def __post_init__(self) -> None:
        clean_names(self, "bot_won")


class Refusal(Message, tag="refusal", frozen=True):
    """Tells a guest why the host has refused its action."""

    reason: str  # This is the value of a `Reason` or of a `Denial`.
    wait: Duration = 0.0  # The seconds that a player who has stalled too often must wait.


class TableChanged(Message, tag="tablechanged", frozen=True):
    """Tells the guests who has changed what at the table. A guest shows it as `Changed`."""

    change: TableChange
    by: Names
    whom: str | None = None
    amount: Count = 0

    def __post_init__(self) -> None:
        clean_names(self, "by", "whom")


class OptionSet(Message, tag="optionset", frozen=True):
    """Tells the guests who changed which option. The `TableIs` just before it has the new value."""

    by: Id
    option: str


class ReactionShown(Message, tag="reactionshown", frozen=True):
    """Passes one member's reaction on to every guest."""

    member: Id
    reaction: Reaction


class MergeInto(Message, tag="mergeinto", frozen=True):
    """Tells the guests that their table is merging into another table, which they should join."""

    table: Id
    contact: Contact


class Handover(Message, tag="handover", frozen=True):
    """A quitting host gives one laptop the seed and its vote in `term`, so that it takes over."""

    term: Count
    seed: Secret
    voters: Voters
