"""How long each way to play lasts among normal bots and sharp ones, and that every mix finishes."""

import argparse
import sys
from itertools import combinations_with_replacement
from random import Random
from statistics import median, quantiles

from engine.bots import Level
from engine.game import Rules
from engine.rules import MAX_SEATS, MIN_SEATS
from tests.benchmarks.verdicts import verdict
from tests.engine.bot_games import game_among

ROWS = [(Level.NORMAL, 3), (Level.NORMAL, 4), (Level.NORMAL, 7), (Level.SHARP, 7)]


def cell(rules, levels, games, rng):
    """Print one cell of the table, and return its median number of turns."""
    played = (game_among(levels, n % len(levels), rng, rules) for n in range(games))
    turns, races = zip(*played, strict=True)
    text = f"{median(turns):.0f} / {quantiles(turns, n=10)[-1]:.0f}; {median(races):.0f}"
    print(f"{text:>18}", end="", flush=True)
    return median(turns)


def turns_of_every_mix(games, rng):
    for seats in range(MIN_SEATS, MAX_SEATS + 1):
        for levels in combinations_with_replacement(Level, seats):
            for rules in Rules:
                for _ in range(games):
                    turns, _races = game_among(rng.sample(levels, seats), 0, rng, rules)
                    yield turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--games-a-mix", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, medians = Random(arguments.seed), {}
    print("Turns, as median / 90th percentile; median races")
    print("Bots    " + "".join(f"{rules:>18}" for rules in Rules))
    for level, seats in ROWS:
        print(f"{seats} {level:6}", end="")
        for rules in Rules:
            medians[level, seats, rules] = cell(rules, [level] * seats, arguments.games, rng)
        print()
    mixes = list(turns_of_every_mix(arguments.games_a_mix, rng))
    print(f"All {len(mixes)} games of every mix ended. The longest took {max(mixes)} turns.")
    ratio = max(medians[Level.SHARP, 7, rules] / medians[Level.NORMAL, 7, rules] for rules in Rules)
    what = f"Seven sharp bots take at most {ratio:.2f} times as long as normal ones (at most 1.3)"
    return not verdict(what, ratio <= 1.3)


if __name__ == "__main__":
    sys.exit(main())
