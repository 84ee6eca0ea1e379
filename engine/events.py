"""What a move did. A card is None where the viewer may not see it."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class Cause(StrEnum):
    """Why cards were drawn."""

    STUCK = "stuck"
    PANTHER = "panther"
    SLAP = "slap"
    CAUGHT = "caught"


class _Event(Struct, frozen=True):
    pass


class Dealt(_Event, tag="dealt", frozen=True):
    first: int
    hands: tuple[tuple[Card | None, ...], ...]


class Played(_Event, tag="played", frozen=True):
    seat: int
    card: Card


class Drew(_Event, tag="drew", frozen=True):
    seat: int
    cards: tuple[Card | None, ...]
    reason: Cause


class Reshuffled(_Event, tag="reshuffled", frozen=True):
    pass


class Skipped(_Event, tag="skipped", frozen=True):
    seat: int


class Reversed(_Event, tag="reversed", frozen=True):
    pass


class Raced(_Event, tag="raced", frozen=True):
    loser: int
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]
    stand_ins: tuple[int, ...] = ()


class TwinsRaced(_Event, tag="twinsraced", frozen=True):
    winner: int | None
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]


class Called(_Event, tag="called", frozen=True):
    seat: int


class Caught(_Event, tag="caught", frozen=True):
    seat: int
    target: int


class Won(_Event, tag="won", frozen=True):
    seat: int


AnyRace = Raced | TwinsRaced
Event = Dealt | Played | Drew | Reshuffled | Skipped | Reversed | AnyRace | Called | Caught | Won
