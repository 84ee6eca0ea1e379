"""The public moves. With the seed, a list of them is a whole game."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class _Move(Struct, frozen=True, omit_defaults=True):
    pass


class Play(_Move, tag="play", frozen=True):
    seat: int
    card: Card


class Draw(_Move, tag="draw", frozen=True):
    seat: int


class Call(_Move, tag="call", frozen=True):
    seat: int


class Catch(_Move, tag="catch", frozen=True):
    seat: int
    target: int


class Race(_Move, tag="race", frozen=True):
    """A settled race: times by seat after head starts, and seats in order of arrival."""

    loser: int
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]
    stand_ins: tuple[int, ...] = ()  # absent players' seats, for which a bot slapped


class TwinsRace(_Move, tag="twinsrace", frozen=True):
    """A settled race for twins. It has no winner if nobody slapped."""

    winner: int | None
    times_ms: tuple[float | None, ...]
    arrival: tuple[int, ...]


Move = Play | Draw | Call | Catch | Race | TwinsRace


class Reason(StrEnum):
    """Why a move is refused."""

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
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
