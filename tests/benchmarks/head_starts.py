"""How often a young child loses a race to a parent, with the real host on a simulated network."""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool
from unittest.mock import patch

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.events import Raced, Won
from net.bots.headless import AutoplaySettings
from net.model.actions import SetChild
from tests.benchmarks.verdicts import verdict
from tests.simulator.tables import Party, slap_after

PARENT, CHILDREN = 0.34, (0.6, 1.0, 1.3)  # mean seconds
GAMES, SETTLED = 8, 2  # an evening, and those of its games that are not counted
NEVER = 1e6


# The bot that makes up the three need not think for so long.
@patch.dict(BOT_SETTINGS, {Level.GENTLE: replace(BOT_SETTINGS[Level.GENTLE], pace=0.0)})
def evening(child_mean, seed):
    """By whether the child was the slower: races that both were in, from the third game on."""
    party = Party(2, autoplay=AutoplaySettings(pace=0, reaction=NEVER, start_at=2), seed=seed)
    (parent, child), rng = party, party.network.rng
    party.do(parent, SetChild(child.scene.me, True))
    for machine, mean in ((parent, PARENT), (child, child_mean)):
        # Mostly near the mean, and now and then much slower.
        slap_after(machine, lambda mean=mean: mean * (rng.gauss(0.8, 0.1) + rng.expovariate(5)))
    party.until(lambda: parent.scene.table.games == GAMES, 3600)
    outcomes, games = Counter(), 0
    for event in parent.events:
        games += isinstance(event, Won)
        if isinstance(event, Raced) and games >= SETTLED and event.times_ms[0] is not None:
            if event.times_ms[1] is not None:
                outcomes[event.times_ms[1] > event.times_ms[0]] += 1
            elif event.loser == 1:  # too late to count as a slap
                outcomes[True] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=400)
    seeds, missed = range(parser.parse_args().evenings), False
    with Pool() as pool:
        for mean in CHILDREN:
            races = sum(pool.starmap(evening, [(mean, seed) for seed in seeds]), Counter())
            share = races[True] / races.total()
            what = f"{mean} s: loses {share:.1%} of {races.total()} races"
            missed |= not verdict(what, 0.40 <= share <= 0.55)
    return missed


if __name__ == "__main__":
    sys.exit(main())
