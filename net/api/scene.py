"""What a laptop tells its screen: the scene as it stands, and the news that led to it.

Times are on this laptop's clock, `net.wire.clock.now`, which also stamps Textual's key events.
"""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from engine.events import Event
from engine.moves import Reason
from engine.view import View
from net.model.actions import Denial, Reaction
from net.model.changes import TableChange
from net.model.options import TableOptions
from net.model.restoring import SavedTable
from net.model.summary import TableSummary
from net.model.table import Phase, Setup, Table

NUDGE = 15  # seconds of a turn, after which its player's screen reminds them
IDLE = 30  # after which another player may hand that seat to a bot


class Unfinished(Struct, frozen=True):
    """A saved game that this laptop can go back to."""

    game: str
    name: str  # ours, as we gave it
    players: tuple[str, ...]
    saved_at: float  # seconds since the epoch
    solo: bool = False
    table: Table | None = None  # as the game last saved it
    watching: bool = False  # The laptop has no seat in it, and keeps the game for its phones.


class WayOut(StrEnum):
    GO_ON = "go-on"  # without the missing; bots play their hands
    AGREE = "agree"  # the same, once a second player chooses it too
    AGREED = "agreed"  # we have chosen it, and nobody else has yet
    NEW_DEAL = "new-deal"  # one share cannot rebuild the hands


class Waiting(Struct, frozen=True):
    """The game cannot go on for now."""

    names: tuple[str, ...]
    way_out: WayOut | None  # None for a spectator


class Elsewhere(Struct, frozen=True):
    """People whom we should be with are at another table. Name them, and offer `JoinThem`.

    While we are `waiting`, that is the default key. During play it must not be Enter.
    """

    names: tuple[str, ...]
    phase: Phase | None  # None if they wait for a game of their own: we would open a table
    our_seat: bool  # their game holds our cards; in any other we watch until the next deal


class Gorilla(Struct, frozen=True):
    """A gorilla that is showing."""

    race: str
    slapper: bool  # we are in this race
    slapped: bool = False
    twins: bool = False  # the quickest wins it


class ScheduledReveal(Struct, frozen=True):
    """A gorilla that is held back until `at`. A phone is sent it early, and paints it on time."""

    race: str
    at: float
    slapper: bool
    twins: bool = False


class Scene(Struct, frozen=True, kw_only=True):
    me: str = ""  # our `Member.id`
    addresses: tuple[str, ...] = ()  # where we listen, best first
    port: int = 0

    # At home, `table` is None.
    listings: tuple[TableSummary, ...] = ()
    unfinished: tuple[Unfinished, ...] = ()
    saved_tables: tuple[SavedTable, ...] = ()  # newest first
    back_to: SavedTable | None = None  # the one that we are on the way to
    joining: bool = False  # on the way to a table; a spectator may wait like this for long

    table: Table | None = None
    solo: bool = False
    reconnecting: bool = False  # the host is lost, and another is being found
    waiting: Waiting | None = None
    asleep: tuple[str, ...] = ()  # awaited, and gone with no goodbye: first advise waking them
    elsewhere: Elsewhere | None = None
    deal_at: float | None = None

    # The running or just finished game. Seat numbers in it refer to `setup.seats`.
    setup: Setup | None = None
    view: View | None = None
    gorilla: Gorilla | None = None  # None while the view needs slaps: a void race will rerun
    scheduled_reveal: ScheduledReveal | None = None  # only for a phone
    jammed_until: float = 0.0
    bot_moves_at: float | None = None  # the turn timer, or the wait for an absent player
    waited: int = 0  # for the player whose turn it is: 0, `NUDGE` or `IDLE` seconds
    bot_won: str | None = None  # the winning seat's player was not there: announce this bot instead

    @property
    def held_up(self) -> bool:
        return bool(self.reconnecting or self.waiting or (self.table and self.table.paused_by))


class Happened(Struct, frozen=True):
    """Events of the game, each told once and in order."""

    setup: Setup
    events: tuple[Event, ...]
    live: bool  # False when catching up
    bot_won: str | None = None  # with the win, as in `Scene`: `tally` needs it


class Changed(Struct, frozen=True):
    """Say who did it. Everyone at the table is told, the doer too."""

    kind: TableChange
    by: tuple[str, ...]  # names: one, or the two who agreed
    whom: str | None = None  # a name
    amount: int = 0


class OptionChanged(Struct, frozen=True):
    """A player has changed an option of the table. Everyone is told, including that player."""

    by: str  # The player's name.
    option: str  # The name of a field of `options`.
    options: TableOptions


class TooOften(Struct, frozen=True):
    """We may not cancel, pause, or change the timer on our own turn, again before `until`."""

    kind: TableChange  # CANCELLED, PAUSED or TIMER
    until: float


class Merged(Struct, frozen=True):
    """Between games, our table has joined this player's."""

    host: str


class Denied(Struct, frozen=True):
    reason: Reason | Denial


class Reacted(Struct, frozen=True):
    name: str
    reaction: Reaction


class ProblemKind(StrEnum):
    # These end a session at a table, or the attempt at one.
    UNREACHABLE = "unreachable"  # detail: the address, if one was typed
    UNKNOWN_NAME = "unknown-name"  # detail: the name that was typed for an address
    TABLE_FULL = "table-full"
    NO_ROOM_TO_WATCH = "no-room-to-watch"
    LOCKED = "locked"
    REMOVED = "removed"
    REPLACED = "replaced"  # another copy of the app took this seat
    CANNOT_RESUME = "cannot-resume"  # another copy of the app has the saved game open
    # These end it only if it was this table that we were going to.
    WE_MUST_UPDATE = "we-must-update"  # detail: the other laptop's address
    THEY_MUST_UPDATE = "they-must-update"
    # These are warnings.
    DEAL_FAILED = "deal-failed"  # a laptop did not get its share, so the lobby is back
    GAME_ENDED = "game-ended"  # while we were away, too long ago for the host to tell how
    NO_DISCOVERY = "no-discovery"  # detail: the system's error
    CANNOT_SEND = "cannot-send"  # the system forbids it
    CANNOT_SAVE = "cannot-save"  # detail: the system's error
    CORRUPT_SAVE = "corrupt-save"  # detail: the file
    UNREADABLE_SAVE = "unreadable-save"  # detail: the file, and the system's error
    NEWER_SAVE = "newer-save"  # detail: the file
    CRASHED = "crashed"  # the network thread has ended; detail: a traceback with no values


class Problem(Struct, frozen=True):
    kind: ProblemKind
    detail: str = ""
    sent_home: bool = False
    by: tuple[str, ...] = ()  # who removed us, or failed the deal


Notification = Happened | Changed | OptionChanged | TooOften | Merged | Denied | Reacted | Problem

# How a peer tells a screen its new scene, and what has happened since the last one.
Tell = Callable[[Scene, tuple[Notification, ...]], None]
