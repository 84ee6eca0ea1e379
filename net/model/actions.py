"""What someone at a table asks of its host. These travel as they are."""

from enum import StrEnum

from msgspec import Struct

from engine.bots import Level
from engine.cards import Card
from net.model.fields import Count, Id, Seconds
from net.model.member import Face, HeadStartMs
from net.model.options import OptionValue


class Reaction(StrEnum):
    BRAVO = "bravo"
    OOPS = "oops"
    HAHA = "haha"
    HURRY = "hurry"


class Denial(StrEnum):
    """Why the host refuses an action, beyond the rules of the game."""

    NOT_SEATED = "not-seated"
    NOT_NOW = "not-now"
    STALE = "stale"  # a move for a turn that has passed, as from a double press
    PAUSED = "paused"
    TABLE_FULL = "table-full"
    CATCH_TOO_SOON = "catch-too-soon"
    CATCH_BLOCKED = "catch-blocked"
    TOO_OFTEN = "too-often"


class Message(Struct, frozen=True):
    """Anything that is sent in a frame. Its `tag` is sent as the key `type`."""


# No action names the seat that makes it: the connection does.


class PlayCard(Message, tag="playcard", frozen=True):
    card: Card
    turns: Count  # `View.turns` of the view that it answers


class DrawCard(Message, tag="drawcard", frozen=True):
    turns: Count


class CallGorilla(Message, tag="callgorilla", frozen=True):
    pass


class CatchLapse(Message, tag="catchlapse", frozen=True):
    """Catch whoever has forgotten to call."""


class Deal(Message, tag="deal", frozen=True):
    """Start the countdown to a deal or a rematch."""

    countdown: Seconds = 3.0


class CancelDeal(Message, tag="canceldeal", frozen=True):
    pass


class AddBot(Message, tag="addbot", frozen=True):
    level: Level = Level.NORMAL
    exactly: bool = False  # even beside a young child


class SetBotLevel(Message, tag="setbotlevel", frozen=True):
    member: Id
    level: Level


class Remove(Message, tag="remove", frozen=True):
    """Remove a bot, a spectator or a player. See `seating.needs_a_second`."""

    member: Id


class SetYoungest(Message, tag="setyoungest", frozen=True):
    member: Id


class SetHeadStart(Message, tag="setheadstart", frozen=True):
    member: Id
    ms: HeadStartMs


class SetChild(Message, tag="setchild", frozen=True):
    member: Id
    on: bool


class SetOption(Message, tag="setoption", frozen=True):
    """Set one field of the table's `TableOptions`."""

    name: str
    value: OptionValue
    while_hosting: bool = False  # Only for "rules": they go back to Classic under any other host.


class StepAway(Message, tag="stepaway", frozen=True):
    """Let a bot play one's own seat, or take it back."""

    on: bool


class HandToBot(Message, tag="handtobot", frozen=True):
    """Let a bot play for someone who keeps the table waiting."""

    member: Id


class StopGame(Message, tag="stopgame", frozen=True):
    """Ask to go back to the lobby, with no winner."""


class SetFace(Message, tag="setface", frozen=True):
    """One's own."""

    face: Face


class SetPaused(Message, tag="setpaused", frozen=True):
    on: bool


class WantSeat(Message, tag="wantseat", frozen=True):
    """Sit (now, or at the next deal if a game is running), or stand up to watch."""

    on: bool


class React(Message, tag="react", frozen=True):
    reaction: Reaction


GameAction = PlayCard | DrawCard | CallGorilla | CatchLapse
SeatAction = AddBot | SetBotLevel | SetYoungest | SetHeadStart | SetChild
Action = (
    GameAction
    | SeatAction
    | SetOption
    | Deal
    | CancelDeal
    | Remove
    | SetPaused
    | WantSeat
    | React
    | SetFace
    | StepAway
    | HandToBot
    | StopGame
)
