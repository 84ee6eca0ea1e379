"""The moves of a game. Moves hold no secrets, but with the seed they rebuild the whole game."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class _Move(Struct, frozen=True, omit_defaults=True):
    """The base class of every move."""


class Play(_Move, tag="play", frozen=True):
    """The move that lays a card from a player's hand on the pot."""

    seat: int
    card: Card


class Draw(_Move, tag="draw", frozen=True):
    """The move of a player who has no card that fits: draw one card, and lay it if it fits."""

    seat: int


class Call(_Move, tag="call", frozen=True):
    """The move that calls "Gorilla!", to announce being down to one card."""

    seat: int


class Catch(_Move, tag="catch", frozen=True):
    """The move by which `seat` points out that `target` holds one card and has not called."""

    seat: int
    target: int


class Race(_Move, tag="race", frozen=True):
    """The move that ends the race to slap a gorilla, by recording the slaps and the loser."""

    loser: int
    # Each seat's reaction time, minus its head start. It is None for a seat that did not slap.
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]  # The seats that slapped, in the order that their slaps arrived.
    stand_ins: tuple[int, ...] = ()  # The seats where a bot slapped for an absent player.


class TwinsRace(_Move, tag="twinsrace", frozen=True):
    """The move that ends the race to slap twins, by recording the slaps and the winner.

    `winner` is None if nobody slapped. The other fields are as in `Race`.
    """

    winner: int | None
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]


Move = Play | Draw | Call | Catch | Race | TwinsRace


class Reason(StrEnum):
    """Why the rules refuse a move."""

    GAME_OVER = "game-over"
    NO_SUCH_SEAT = "no-such-seat"
    NOT_YOUR_TURN = "not-your-turn"
    RACE_RUNNING = "race-running"
    NO_RACE = "no-race"
    NOT_THE_LOSER = "not-the-loser"
    NOT_THE_WINNER = "not-the-winner"
    NOT_IN_HAND = "not-in-hand"
    NO_MATCH = "no-match"
    NEEDS_AN_ANIMAL = "needs-an-animal"
    GORILLA_NEEDS_ITS_COLOUR = "gorilla-needs-its-colour"
    JOKER_ON_JOKER = "joker-on-joker"
    JOKER_LAST = "joker-last"
    MUST_PLAY = "must-play"
    TOO_MANY_TO_CALL = "too-many-to-call"
    ALREADY_CALLED = "already-called"
    NOTHING_TO_CATCH = "nothing-to-catch"


class IllegalMove(Exception):
    """Raised for a move that the rules do not allow. `reason` says why."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
