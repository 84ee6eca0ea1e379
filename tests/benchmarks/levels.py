"""How hard each level is for a modelled child and a modelled adult, and how long its games last.

Each game is the first at a new table, and runs through the real host on the simulator's clock. The
levels were tuned with a separate model of the rules, and on seeds below the default first seed.
"""

import argparse
import sys
from itertools import combinations, count, islice
from math import ceil, floor, sqrt
from typing import NamedTuple

from engine.game import Rules
from net.model.levels import TOP_LEVEL
from tests.benchmarks.verdicts import verdict
from tests.simulator.playing_alone import ADULT, CHILD, game_alone

PLAYERS = {"child": CHILD, "adult": ADULT}
LEVELS = range(1, TOP_LEVEL + 1)
# These are the games in each row. Classic has more, since only Classic has targets for wins.
CLASSIC_GAMES, OTHER_GAMES = {"child": 800, "adult": 400}, 100
Z = 1.96  # A 95% confidence interval reaches this many standard errors to each side.
# A player's eight levels make 28 pairs. With this many standard errors, the chance that noise alone
# makes any pair rise is under 5%.
Z_OF_A_RISE = 2.92
ABOUT = 0.05  # A win rate is "about" its target if it is at most this far from the target.


class Sample(NamedTuple):
    """The games of one player, at one level, in one way to play."""

    wins: int
    seconds: list[float]  # The length of each game, shortest first.

    @property
    def rate(self):
        return self.wins / len(self.seconds)

    @property
    def variance_of_rate(self):
        return self.rate * (1 - self.rate) / len(self.seconds)

    def rate_interval(self):
        """Wilson's score interval."""
        games = len(self.seconds)
        centre = self.rate + Z**2 / (2 * games)
        reach = Z * sqrt(self.variance_of_rate + Z**2 / (4 * games**2))
        return [(centre + side * reach) / (1 + Z**2 / games) for side in (-1, 1)]

    def percentile(self, share):
        """The seconds within which this share of games end, and their interval, found by rank."""
        games = len(self.seconds)
        rank, reach = share * games, Z * sqrt(games * share * (1 - share))
        ranks = ceil(rank), floor(rank - reach), ceil(rank + reach) + 1
        return [self.seconds[min(max(each, 1), games) - 1] for each in ranks]

    def __str__(self):
        wins = "{:5.1%} ({:5.1%} to {:5.1%})".format(self.rate, *self.rate_interval())
        lengths = (self.percentile(share) for share in (0.5, 0.9))
        return wins + "".join("  {:3.0f} s ({:3.0f} to {:3.0f})".format(*each) for each in lengths)


def measured(player, level, rules, seeds):
    won, seconds = zip(*(game_alone(player, level, rules, seed) for seed in seeds), strict=True)
    return Sample(sum(won), sorted(seconds))


def rises(easier, harder):
    noise = sqrt(easier.variance_of_rate + harder.variance_of_rate)
    return harder.rate - easier.rate > Z_OF_A_RISE * noise


def verdicts(samples):
    for share, name, limit in ((0.5, "median", 240), (0.9, "90th percentile", 480)):
        longest = max(sample.percentile(share)[0] for sample in samples.values())
        yield verdict(f"The longest {name} is {longest:.0f} s (under {limit})", longest < limit)
    for level, least in ((1, 0.5), (TOP_LEVEL, 0.15)):
        rate = samples[Rules.CLASSIC, "child", level].rate
        what = f"The child wins {rate:.1%} at level {level} (at least {least:.0%})"
        yield verdict(what, rate >= least)
    for level, target in ((1, 0.6), (TOP_LEVEL, 0.25)):
        rate = samples[Rules.CLASSIC, "adult", level].rate
        what = f"The adult wins {rate:.1%} at level {level} (within {ABOUT:.0%} of {target:.0%})"
        yield verdict(what, abs(rate - target) <= ABOUT)
    for rules in Rules:
        for who in PLAYERS:
            road = [samples[rules, who, level] for level in LEVELS]
            has_a_rise = any(rises(*pair) for pair in combinations(road, 2))
            yield verdict(f"In {rules}, the {who}'s rate never rises beyond noise", not has_a_rise)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=1, help="play so many times as many games")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    arguments = parser.parse_args()
    samples, seeds = {}, count(arguments.first_seed)
    print("Level; wins; median; 90th percentile. Each has its 95% confidence interval.")
    for rules in Rules:
        for who, player in PLAYERS.items():
            games = arguments.times * (
                CLASSIC_GAMES[who] if rules is Rules.CLASSIC else OTHER_GAMES
            )
            for level in LEVELS:
                sample = measured(player, level, rules, islice(seeds, games))
                samples[rules, who, level] = sample
                print(f"{rules:8}{who:6}{level}  {sample}", flush=True)
    results = list(verdicts(samples))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
