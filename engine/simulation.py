"""A whole game between bots, with no waiting."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Temper
from engine.events import Event
from engine.game import Game, Need
from engine.moves import Call, Catch, Draw, Move, Play, Race
from engine.rules import SLAP_DEADLINE, apply, deal, slowest
from engine.shuffle import SEED_BYTES
from engine.view import view_of


def simulate(bots: Sequence[Temper], first: int, dice: Random) -> Iterator[Event]:
    """Every event of one game, with all cards showing."""
    game, events = deal(dice.randbytes(SEED_BYTES), len(bots), first)
    yield from events
    considered: set[int] = set()  # lapses that everyone has had their chance to notice
    while game.need is not Need.NOTHING:
        lapsed = set(view_of(game, None).lapsed)
        considered &= lapsed
        if game.need is Need.SLAPS:
            moves = _race(game, bots, dice)
        elif lapsed - considered:
            target = min(lapsed - considered)
            considered.add(target)
            moves = _catch(target, bots, dice)
        else:
            moves = _turn(game, bots[game.turn], dice)
        for move in moves:
            game, events = apply(game, move)
            yield from events


def _turn(game: Game, bot: Temper, dice: Random) -> list[Move]:
    view, seat = view_of(game, game.turn), game.turn
    card = bot.choose(view, dice)
    if card is None:
        return [Draw(seat)]
    calls = len(view.hand) == 2 and view.may_call and dice.random() >= bot.forgets
    return [Call(seat), Play(seat, card)] if calls else [Play(seat, card)]


def _catch(target: int, bots: Sequence[Temper], dice: Random) -> list[Move]:
    alert = [s for s, bot in enumerate(bots) if s != target and dice.random() < bot.notices]
    return [Catch(dice.choice(alert), target)] if alert else []


def _race(game: Game, bots: Sequence[Temper], dice: Random) -> list[Move]:
    slappers = view_of(game, None).up_next
    slaps = {seat: bots[seat].slapping_time(dice) for seat in slappers}
    in_time = {seat: round(t * 1000, 1) for seat, t in slaps.items() if t <= SLAP_DEADLINE}
    times = tuple(map(in_time.get, range(len(bots))))
    arrival = tuple(sorted(in_time, key=slaps.__getitem__))
    return [Race(slowest(slappers, times, arrival), times, arrival)]
