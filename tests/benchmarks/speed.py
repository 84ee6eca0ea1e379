"""How quick and how small the game is, each beside its floor. Needs root and PulseAudio."""

import argparse
import sys

from tests.benchmarks.crowd import crowd
from tests.benchmarks.finding import listing, one_lobby
from tests.benchmarks.footprint import hosting, lobby
from tests.benchmarks.long_games import long_game
from tests.benchmarks.screens import keys, launch

ROWS = {f.__name__: f for f in (launch, keys, listing, one_lobby, hosting, lobby, crowd, long_game)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    names = parser.parse_args().only
    print(f"{'':48}{'floor':>8} {'ours':>8}")
    verdicts = [met for name in names for met in ROWS[name]()]
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
