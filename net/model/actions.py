"""The actions that a member asks the host to take. Each is sent to the host as a message.

No action names its sender, because the host knows whose connection it arrived on.
"""

from enum import StrEnum

from msgspec import Struct

from engine.bots import Level
from engine.cards import Card
from net.model.fields import Count, Id, Seconds
from net.model.member import Face, HeadStartMs
from net.model.options import OptionValue


class Reaction(StrEnum):
    """One of the fixed remarks that a member can send to every screen at the table."""

    BRAVO = "bravo"
    OOPS = "oops"
    HAHA = "haha"
    HURRY = "hurry"


class Denial(StrEnum):
    """Why the host refuses an action, when the reason is not a rule of the card game."""

    NOT_SEATED = "not-seated"
    NOT_NOW = "not-now"
    STALE = "stale"  # The move was for a turn that has passed, as after a double press.
    PAUSED = "paused"
    TABLE_FULL = "table-full"
    CATCH_TOO_SOON = "catch-too-soon"
    CATCH_BLOCKED = "catch-blocked"
    TOO_OFTEN = "too-often"


class Message(Struct, frozen=True):
    """The base of every message that is sent in a frame. Its `tag` is sent as the key `type`."""


class PlayCard(Message, tag="playcard", frozen=True):
    """Play this card from the sender's hand."""

    card: Card
    turns: Count  # The `View.turns` that the player saw. The host refuses it once it is old.


class DrawCard(Message, tag="drawcard", frozen=True):
    """Draw from the pile instead of playing. `turns` means the same as in `PlayCard`."""

    turns: Count


class CallGorilla(Message, tag="callgorilla", frozen=True):
    """Call "Gorilla!", as a player must when they are down to their last card."""


class CatchLapse(Message, tag="catchlapse", frozen=True):
    """Catch whichever player has forgotten to call "Gorilla!"."""


class Deal(Message, tag="deal", frozen=True):
    """Start the countdown to a deal or a rematch."""

    countdown: Seconds = 3.0


class CancelDeal(Message, tag="canceldeal", frozen=True):
    """Stop the countdown to a deal."""


class AddBot(Message, tag="addbot", frozen=True):
    """Give a new built-in bot a seat for the next deal."""

    level: Level = Level.NORMAL


class SetBotLevel(Message, tag="setbotlevel", frozen=True):
    """Change how well the bot with this member id plays."""

    member: Id
    level: Level


class Remove(Message, tag="remove", frozen=True):
    """Remove a bot, a spectator or a player. Asking for the same thing is also how to agree."""

    member: Id


class SetYoungest(Message, tag="setyoungest", frozen=True):
    """Name the youngest player, who opens the game."""

    member: Id


class SetHeadStart(Message, tag="setheadstart", frozen=True):
    """Set how many milliseconds are taken off the time of each of this member's slaps."""

    member: Id
    ms: HeadStartMs


class SetChild(Message, tag="setchild", frozen=True):
    """Mark this member as a young child, or take the mark off."""

    member: Id
    on: bool


class SetOption(Message, tag="setoption", frozen=True):
    """Set one field of the table's `TableOptions`."""

    name: str
    value: OptionValue
    # For "rules" only: under any other host, the rules go back to Classic.
    while_hosting: bool = False


class StepAway(Message, tag="stepaway", frozen=True):
    """Let a bot play the sender's cards, or, with `on` false, take the cards back."""

    on: bool


class HandToBot(Message, tag="handtobot", frozen=True):
    """Let a bot play for another player who keeps the table waiting."""

    member: Id


class StopGame(Message, tag="stopgame", frozen=True):
    """Ask to end the running game with no winner, and go back to the lobby."""


class Decline(Message, tag="decline", frozen=True):
    """Say no to the request to remove this member, or with None, to the request to stop."""

    remove: Id | None = None


class SetFace(Message, tag="setface", frozen=True):
    """Choose the animal that stands for the sender on every screen."""

    face: Face


class SetPaused(Message, tag="setpaused", frozen=True):
    """Pause the running game for everyone, or, with `on` false, resume it."""

    on: bool


class WantSeat(Message, tag="wantseat", frozen=True):
    """Ask for a seat, or, with `on` false, become a spectator.

    Whoever asks while a game is running gets a seat at the next deal.
    """

    on: bool


class React(Message, tag="react", frozen=True):
    """Show this reaction on every screen at the table."""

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
    | Decline
)
