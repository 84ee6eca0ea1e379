"""A whole game between bots, with no waiting."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import BotSettings
from engine.events import Event
from engine.game import Game, Need, Rules
from engine.moves import Catch, Move
from engine.race import local_race_result, local_twins_result
from engine.rules import apply, deal
from engine.shuffle import SEED_BYTES
from engine.view import view_of


def simulate(
    bots: Sequence[BotSettings], first: int, rng: Random, rules: Rules = Rules.CLASSIC
) -> Iterator[Event]:
    """Every event of one game, with all cards showing."""
    game, events = deal(rng.randbytes(SEED_BYTES), len(bots), first, rules)
    yield from events
    considered: set[int] = set()  # lapses that everyone has had their chance to notice
    moves: Sequence[Move]
    while game.need is not Need.NOTHING:
        lapsed = set(view_of(game, None).lapsed)
        considered &= lapsed
        if game.need is Need.SLAPS:
            moves = _race(game, bots, rng)
        elif lapsed - considered:
            target = min(lapsed - considered)
            considered.add(target)
            moves = _catch(target, bots, rng)
        else:
            moves = bots[game.turn].turn(view_of(game, game.turn), rng)
        for move in moves:
            game, events = apply(game, move)
            yield from events


def _catch(target: int, bots: Sequence[BotSettings], rng: Random) -> list[Move]:
    alert = [s for s, bot in enumerate(bots) if s != target and rng.random() < bot.notices]
    return [Catch(rng.choice(alert), target)] if alert else []


def _race(game: Game, bots: Sequence[BotSettings], rng: Random) -> list[Move]:
    view = view_of(game, None)
    result = local_twins_result if view.twins else local_race_result
    return [result(view.up_next, {s: bots[s].slapping_time(rng) for s in view.up_next})]
