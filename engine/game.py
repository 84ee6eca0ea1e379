"""The whole state of a game, secrets included."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import Card


class Rules(StrEnum):
    """The ways to play."""

    CLASSIC = "classic"
    QUICK = "quick"
    TWINS = "twins"


class Need(StrEnum):
    """What the table is waiting for."""

    OPENING = "opening"
    MATCH = "match"
    AFTER_JOKER = "after-joker"
    SLAPS = "slaps"
    RESTART = "restart"
    NOTHING = "nothing"


class Game(Struct, frozen=True, kw_only=True):
    seed: bytes
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    pot: tuple[Card, ...] = ()
    rules: Rules = Rules.CLASSIC
    turn: int = 0  # during a race, who started it; at the end, the winner
    direction: int = 1
    need: Need = Need.OPENING
    called: frozenset[int] = frozenset()
    shuffles: int = 1
    turns: int = 0  # plays, draws and races so far

    def __repr__(self) -> str:
        # Keeps the seed and the hands out of tracebacks and logs.
        return f"<Game at turn {self.turns}>"

    @property
    def top(self) -> Card | None:
        return self.pot[-1] if self.pot else None
