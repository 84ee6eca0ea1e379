"""Rebuilds the course of a game by applying its moves again."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.events import Called, Caught, Cause, Drew, Event, Played, Raced, TwinsRaced
from engine.game import Game
from engine.moves import Call, Catch, Draw, Move, Play, Race, TwinsRace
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


def moves_behind(events: Iterable[Event]) -> Iterator[Move]:
    """Yield the moves that caused these events. No hidden card is needed to tell them."""
    drawer = None  # The seat whose draw was the previous event.
    for event in events:
        match event:
            # A card that is laid as soon as it is drawn is part of the draw.
            case Played(seat, card) if seat != drawer:
                yield Play(seat, card)
            case Drew(seat, _cards, Cause.STUCK):
                yield Draw(seat)
            case Raced(loser, times_ms, arrival, stand_ins):
                yield Race(loser, times_ms, arrival, stand_ins)
            case TwinsRaced(winner, times_ms, arrival):
                yield TwinsRace(winner, times_ms, arrival)
            case Called(seat):
                yield Call(seat)
            case Caught(seat, target):
                yield Catch(seat, target)
        drawer = event.seat if isinstance(event, Drew) and event.reason is Cause.STUCK else None
