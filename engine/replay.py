"""A list of moves, played again."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.events import Event
from engine.game import Game
from engine.moves import Move
from engine.rules import apply


class Step(Struct, frozen=True):
    """The deal or a move: the game after it, and what it did."""

    game: Game
    events: tuple[Event, ...]


def replay(game: Game, moves: Iterable[Move]) -> Iterator[Step]:
    """A step for each move. Raises `IllegalMove` on reaching one that cannot be made."""
    for move in moves:
        game, events = apply(game, move)
        yield Step(game, events)
