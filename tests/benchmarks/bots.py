"""How often each bot beats two that pick legal cards at random, with equal reactions."""

import argparse
import sys

from engine.bots import Level
from tests.benchmarks.verdicts import verdict
from tests.engine.bot_games import share_of_wins

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    shares = {level: share_of_wins(level, arguments.games, arguments.seed) for level in Level}
    what = ", ".join(f"{level} {share:.1%}" for level, share in shares.items())
    sys.exit(not verdict(f"{what} (sharp at least 37%)", shares[Level.SHARP] >= 0.37))
