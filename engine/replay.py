"""Rebuilds the course of a game by applying its moves again."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.events import Event
from engine.game import Game
from engine.moves import Move
from engine.rules import apply


class Step(Struct, frozen=True):
    """One step of a replay, which is the deal or a move: the game after it, and its events."""

    game: Game
    events: tuple[Event, ...]


def replay(game: Game, moves: Iterable[Move]) -> Iterator[Step]:
    """Yield a step for each move. Raises `IllegalMove` on reaching a move that is not allowed."""
    for move in moves:
        game, events = apply(game, move)
        yield Step(game, events)
