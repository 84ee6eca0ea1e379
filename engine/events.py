"""Events, which report what a move did.

Players are named by seat number. A card is None where the viewer is not allowed to see it.
"""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class Cause(StrEnum):
    """Why a player had to draw cards."""

    STUCK = "stuck"  # The player had no card that fits.
    PANTHER = "panther"  # Another player laid a panther.
    SLAP = "slap"  # The player lost a race.
    CAUGHT = "caught"  # The player was caught with one card, without having called.


class _Event(Struct, frozen=True):
    """The base class of every event."""


class Dealt(_Event, tag="dealt", frozen=True):
    """The cards were dealt. `first` is the seat that opens, and `hands` is indexed by seat."""

    first: int
    hands: tuple[tuple[Card | None, ...], ...]


class Played(_Event, tag="played", frozen=True):
    """A player laid a card on the pot."""

    seat: int
    card: Card


class Drew(_Event, tag="drew", frozen=True):
    """A player drew from the pile. `cards` is short, or empty, if too few cards were left."""

    seat: int
    cards: tuple[Card | None, ...]
    reason: Cause


class Reshuffled(_Event, tag="reshuffled", frozen=True):
    """The pot, except for its top card, was shuffled and put under the pile."""


class Skipped(_Event, tag="skipped", frozen=True):
    """A monkey made the player in `seat` miss a turn."""

    seat: int


class Reversed(_Event, tag="reversed", frozen=True):
    """An elephant changed the direction of play."""


class Raced(_Event, tag="raced", frozen=True):
    """The race to slap a gorilla ended. The fields are those of `engine.moves.Race`."""

    loser: int
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]
    stand_ins: tuple[int, ...] = ()


class TwinsRaced(_Event, tag="twinsraced", frozen=True):
    """The race to slap twins ended. The fields are those of `engine.moves.TwinsRace`."""

    winner: int | None
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]


class Called(_Event, tag="called", frozen=True):
    """A player called "Gorilla!", to announce being down to one card."""

    seat: int


class Caught(_Event, tag="caught", frozen=True):
    """The player in `seat` caught the player in `target` holding one card without a call."""

    seat: int
    target: int


class Won(_Event, tag="won", frozen=True):
    """The player in `seat` won, and the game is over."""

    seat: int
    cards_left: int = 0  # Only in Quick can a player win with cards, by having the fewest.


AnyRace = Raced | TwinsRaced
Event = Dealt | Played | Drew | Reshuffled | Skipped | Reversed | AnyRace | Called | Caught | Won
