"""Games of one bot against two that pick legal cards at random, with equal reactions."""

from random import Random

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS
from engine.simulation import simulate


def share_of_wins(level, games, seed=0):
    equal = {"reaction": 0.4, "forgets": 0.0, "notices": 1.0}
    bot = replace(BOT_SETTINGS[level], **equal)
    at_random = replace(bot, worth=lambda view, card: 0)
    rng, wins = Random(seed), 0
    for game in range(games):
        seat = game % 3
        *_, won = simulate([bot if s == seat else at_random for s in range(3)], 0, rng)
        wins += won.seat == seat
    return wins / games
