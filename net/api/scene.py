"""What a peer tells its screen: the current scene, and notifications of what has just happened.

Times are on this laptop's clock, `net.wire.clock.now`, which also stamps Textual's key events.
"""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from engine.cards import Card
from engine.events import Event
from engine.moves import Reason
from engine.view import View
from net.model.actions import Denial, Reaction
from net.model.changes import TableChange
from net.model.options import TableOptions
from net.model.restoring import SavedTable
from net.model.summary import TableSummary
from net.model.table import Phase, Setup, Table

NUDGE = 15  # After this many seconds of a turn, the screen reminds the player whose turn it is.
IDLE = 30  # After this many seconds of a turn, another player may hand the seat to a bot.


class UnfinishedGame(Struct, frozen=True):
    """What the home screen shows of a saved game that this laptop can resume."""

    game: str  # The name under which the store keeps the game.
    name: str  # The name that this laptop's player gave when they joined.
    players: tuple[str, ...]
    saved_at: float  # In seconds since the epoch.
    solo: bool = False
    table: Table | None = None  # The last copy of the table that was saved with the game.
    watching: bool = False  # The laptop has no seat in the game, and saves it for its phones.
    person: str = ""  # The id of the person whose game this is.


class WayOut(StrEnum):
    """What a player can do instead of waiting, when a game lacks some of its players."""

    GO_ON = "go-on"  # Go on without the missing players, whose cards bots will play.
    AGREE = "agree"  # Go on in the same way, once a second player has chosen to as well.
    AGREED = "agreed"  # This player has chosen to go on, and no other player has yet.
    NEW_DEAL = "new-deal"  # Deal again, since this laptop's one share cannot rebuild the hands.


class Waiting(Struct, frozen=True):
    """The game cannot go on until the players in `names` are back, or `way_out` is chosen."""

    names: tuple[str, ...]
    way_out: WayOut | None  # A spectator has no choice to make, and gets None.


class PlayersElsewhere(Struct, frozen=True):
    """People who belong with this player are at another table, which `JoinThem` would join.

    While the scene is `waiting`, joining them is the screen's default choice. During play it must
    not be on Enter, which the player may be about to press for a move.
    """

    names: tuple[str, ...]
    # None means that their game is waiting for players too, so `JoinThem` would open a table.
    phase: Phase | None
    # Their game holds this player's cards. Otherwise the player would watch until the next deal.
    our_seat: bool


class ShownRace(Struct, frozen=True):
    """The gorilla that the screen is showing for a race, and this player's part in that race."""

    race: str
    slapper: bool  # This player takes part in the race.
    slapped: bool = False
    # In a race for twins, which the quickest slap wins, the covered card and the card laid on it.
    twins: tuple[Card, ...] = ()


class ScheduledReveal(Struct, frozen=True):
    """A gorilla to show at the time `at`. A phone gets it early, so that it can paint on time."""

    race: str
    at: float
    slapper: bool
    twins: tuple[Card, ...] = ()


class Scene(Struct, frozen=True, kw_only=True):
    """Everything that a screen needs from its peer to draw itself."""

    me: str = ""  # The `Member.id` of this screen's player or spectator.
    addresses: tuple[str, ...] = ()  # The addresses on which this laptop listens, best first.
    port: int = 0
    vpn_address: str = ""  # This laptop's address on a VPN, for someone who joins from afar.
    cannot_save: bool = False  # The disk refuses games, so a restart could lose a player's cards.

    # These fields are for the home screen, which is shown while `table` is None.
    listings: tuple[TableSummary, ...] = ()  # The tables whose hosts answer.
    unfinished: tuple[UnfinishedGame, ...] = ()
    saved_tables: tuple[SavedTable, ...] = ()  # The newest is first.
    back_to: SavedTable | None = None  # The saved table that the peer is looking for.
    # The peer is looking for a table. A spectator may wait so for a long time.
    joining: bool = False

    table: Table | None = None
    solo: bool = False
    reconnecting: bool = False  # The connection to the host is lost, and a host is being found.
    waiting: Waiting | None = None
    # The awaited players who went with no goodbye. The screen suggests waking their devices.
    asleep: tuple[str, ...] = ()
    elsewhere: PlayersElsewhere | None = None
    deal_at: float | None = None  # When the countdown to a deal ends.

    # These fields are for the running or just finished game. Its seat numbers index `setup.seats`.
    setup: Setup | None = None
    view: View | None = None
    # If this is None while the view needs slaps, the race was void and will be run again.
    gorilla: ShownRace | None = None
    scheduled_reveal: ScheduledReveal | None = None  # Only a phone is given this.
    jammed_until: float = 0.0  # After a false start, the slap key does nothing until this time.
    # When a bot will move for the player whose turn it is, because the turn timer runs out or the
    # player is absent.
    bot_moves_at: float | None = None
    # How many seconds the current turn has lasted, rounded down to 0, `NUDGE` or `IDLE`.
    waited: int = 0
    bot_won: str | None = None  # The stand-in to name as the winner, if the player was not there.

    @property
    def held_up(self) -> bool:
        """Whether play has halted, for a lost host, missing players or a pause."""
        return bool(self.reconnecting or self.waiting or (self.table and self.table.paused_by))


class GameEvents(Struct, frozen=True):
    """A notification of new events in the game. Each event is reported once, oldest first."""

    setup: Setup
    events: tuple[Event, ...]
    live: bool  # This is False for past events that the screen is catching up on.
    bot_won: str | None = None  # With the winning event, this is `Scene.bot_won`, for `tally`.


class Changed(Struct, frozen=True):
    """A notification that someone changed the table. Everyone gets it, including that person."""

    kind: TableChange
    by: tuple[str, ...]  # The name of the player who did it, or of the two who agreed.
    whom: str | None = None  # The name of the member to whom it was done.
    amount: int = 0  # For a head start, this is its new length in milliseconds.


class OptionChanged(Struct, frozen=True):
    """A player has changed an option of the table. Everyone is told, including that player."""

    by: str  # The player's name.
    option: str  # The name of a field of `options`.
    options: TableOptions


class TooOften(Struct, frozen=True):
    """A notification that the player has held up the table too often, and must wait to do so.

    They may not pause, cancel a countdown or restart their turn timer again before `until`.
    """

    until: float


class TablesMerged(Struct, frozen=True):
    """A notification that this table has merged, between games, into the table of player `host`."""

    host: str


class ActionDenied(Struct, frozen=True):
    """A notification that the host has refused this player's action."""

    reason: Reason | Denial


class ReactionSeen(Struct, frozen=True):
    """A notification that the member called `name` has sent a reaction to the table."""

    name: str
    reaction: Reaction


class ProblemKind(StrEnum):
    """What has gone wrong. `gorilla_tui/text/problems.py` has the text for each kind."""

    # These problems end a session at a table, or an attempt to join a table.
    UNREACHABLE = "unreachable"  # The detail is the address, if one was typed.
    UNKNOWN_NAME = "unknown-name"  # The detail is the host name that could not be looked up.
    TABLE_FULL = "table-full"
    NO_ROOM_TO_WATCH = "no-room-to-watch"
    LOCKED = "locked"
    REMOVED = "removed"
    REPLACED = "replaced"  # Another copy of the app has taken this seat.
    # The saved game is gone, or another copy of the app has it open.
    CANNOT_RESUME = "cannot-resume"
    # These two end an attempt to join only if the other laptop is the one that was asked for. The
    # detail is the other laptop's address.
    WE_MUST_UPDATE = "we-must-update"
    THEY_MUST_UPDATE = "they-must-update"
    # These problems are only warnings, apart from the last.
    DEAL_FAILED = "deal-failed"  # A player did not get their share, so the lobby is back.
    GAME_ENDED = "game-ended"  # The game ended in this player's absence, and cannot be shown.
    # The mDNS port cannot be opened. The detail is the system's error.
    NO_DISCOVERY = "no-discovery"
    CANNOT_SEND = "cannot-send"  # The system forbids the app to send to the network.
    CANNOT_SAVE = "cannot-save"  # The detail is the system's error.
    CORRUPT_SAVE = "corrupt-save"  # The detail is the file.
    UNREADABLE_SAVE = "unreadable-save"  # The detail is the file, and the system's error.
    NEWER_SAVE = "newer-save"  # The detail is the file.
    CRASHED = "crashed"  # The network thread has ended. The detail is a traceback with no values.


class Problem(Struct, frozen=True):
    """A notification that something has gone wrong, which the screen should explain."""

    kind: ProblemKind
    detail: str = ""
    sent_home: bool = False  # The problem has ended the session, or the attempt to join a table.
    by: tuple[str, ...] = ()  # The players who removed this one, or who did not get their share.


Notification = (
    GameEvents
    | Changed
    | OptionChanged
    | TooOften
    | TablesMerged
    | ActionDenied
    | ReactionSeen
    | Problem
)

# How a peer tells a screen its new scene, and what has happened since the last one.
Tell = Callable[[Scene, tuple[Notification, ...]], None]
