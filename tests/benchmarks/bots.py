"""How often each bot beats two that pick legal cards at random, with equal reactions."""

import argparse
import sys
from random import Random

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.simulation import simulate
from tests.benchmarks.verdicts import verdict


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    shares = {level: share_of_wins(level, arguments.games, arguments.seed) for level in Level}
    what = ", ".join(f"{level} {share:.1%}" for level, share in shares.items())
    sys.exit(not verdict(f"{what} (sharp at least 37%)", shares[Level.SHARP] >= 0.37))
