"""Whole games between bots, for the tests and benchmarks of their strength and length."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS
from engine.events import AnyRace, Cause, Drew, Played, Won
from engine.game import Rules
from engine.simulation import simulate

MOST_EVENTS = 20_000  # A game that is still running after this many events counts as endless.


def turns_and_races(events):
    """A turn is a play, a draw or a race. A draw that is laid at once is one turn."""
    turns, races, drawer = 0, 0, None
    for event in events:
        is_a_draw = isinstance(event, Drew) and event.reason is Cause.STUCK
        is_a_play = isinstance(event, Played) and event.seat != drawer
        races += isinstance(event, AnyRace)
        turns += is_a_draw or is_a_play or isinstance(event, AnyRace)
        drawer = event.seat if is_a_draw else None
    return turns, races


def game_among(levels, first, rng, rules=Rules.CLASSIC):
    """The turns and races of one game between bots of these levels. It fails if it is endless."""
    bots = [BOT_SETTINGS[level] for level in levels]
    events = list(islice(simulate(bots, first, rng, rules), MOST_EVENTS))
    assert isinstance(events[-1], Won), f"a game of {rules} among {', '.join(levels)} did not end"
    return turns_and_races(events)


def share_of_wins(level, games, seed=0):
    """The bot plays two that pick legal cards at random, and all three have equal reactions."""
    equal = {"reaction": 0.4, "forgets": 0.0, "notices": 1.0}
    bot = replace(BOT_SETTINGS[level], **equal)
    at_random = replace(bot, worth=lambda view, card: 0)
    rng, wins = Random(seed), 0
    for game in range(games):
        seat = game % 3
        *_, won = simulate([bot if s == seat else at_random for s in range(3)], 0, rng)
        wins += won.seat == seat
    return wins / games
