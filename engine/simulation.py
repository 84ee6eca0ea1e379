"""Plays a whole game between bots, with no network and no waiting."""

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
    """Yield every event of one game, with no card hidden."""
    game, events = deal(rng.randbytes(SEED_BYTES), len(bots), first, rules)
    yield from events
    # The seats that forgot to call, and that the other bots have had their one chance to catch.
    considered: set[int] = set()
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
