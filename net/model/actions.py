"""What someone at a table asks of its host. These travel as they are."""

from enum import StrEnum

from msgspec import Struct

from engine.bots import Level
from engine.cards import Card
from engine.game import Rules
from net.model.table import Count, Face, HeadStart, Id, MatchWins, Seconds, TurnTimer


class Reaction(StrEnum):
    BRAVO = "bravo"
    OOPS = "oops"
    HAHA = "haha"
    HURRY = "hurry"

    @classmethod
    def _missing_(cls, value: object) -> "Reaction":
        return cls.HAHA  # a later release's reaction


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


class Message(Struct, frozen=True, tag=str.lower):
    """Anything that is sent in a frame. Its class name, in lower case, is its wire name."""


# No action names the seat that makes it: the connection does.


class PlayCard(Message, frozen=True):
    card: Card
    turns: Count  # `View.turns` of the view that it answers


class DrawCard(Message, frozen=True):
    turns: Count


class CallGorilla(Message, frozen=True):
    pass


class CatchLapse(Message, frozen=True):
    """Catch whoever has forgotten to call."""


class Deal(Message, frozen=True):
    """Start the countdown to a deal or a rematch."""

    countdown: Seconds = 3.0


class CancelDeal(Message, frozen=True):
    pass


class AddBot(Message, frozen=True):
    level: Level = Level.NORMAL
    exactly: bool = False  # even beside a young child


class SetBotLevel(Message, frozen=True):
    member: Id
    level: Level


class Remove(Message, frozen=True):
    """Remove a bot, a spectator or a player. See `seating.needs_a_second`."""

    member: Id


class SetYoungest(Message, frozen=True):
    member: Id


class SetHeadStart(Message, frozen=True):
    member: Id
    ms: HeadStart


class SetChild(Message, frozen=True):
    member: Id
    on: bool


class SetTurnTimer(Message, frozen=True):
    seconds: TurnTimer


class SetMatch(Message, frozen=True):
    to: MatchWins


class SetRules(Message, frozen=True):
    rules: Rules
    while_hosting: bool = False  # The table goes back to Classic under any other host.


class StepAway(Message, frozen=True):
    """Let a bot play one's own seat, or take it back."""

    on: bool


class HandToBot(Message, frozen=True):
    """Let a bot play for someone who keeps the table waiting."""

    member: Id


class StopGame(Message, frozen=True):
    """Ask to go back to the lobby, with no winner."""


class SetFace(Message, frozen=True):
    """One's own."""

    face: Face


class SetLocked(Message, frozen=True):
    on: bool


class SetPaused(Message, frozen=True):
    on: bool


class WantSeat(Message, frozen=True):
    """Sit (now, or at the next deal if a game is running), or stand up to watch."""

    on: bool


class React(Message, frozen=True):
    reaction: Reaction


GameAction = PlayCard | DrawCard | CallGorilla | CatchLapse
Option = (
    AddBot
    | SetBotLevel
    | SetYoungest
    | SetHeadStart
    | SetChild
    | SetTurnTimer
    | SetMatch
    | SetRules
)
LobbyAction = Option | Deal | CancelDeal
Action = (
    GameAction
    | LobbyAction
    | Remove
    | SetLocked
    | SetPaused
    | WantSeat
    | React
    | SetFace
    | StepAway
    | HandToBot
    | StopGame
)
