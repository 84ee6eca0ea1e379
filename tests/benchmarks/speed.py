"""How quick and how small the game is, each beside its floor.

It needs root, PulseAudio and Chromium.
"""

import argparse
import sys
import time

from tests.benchmarks.browsing import idle_phones, seating
from tests.benchmarks.crowd import crowd
from tests.benchmarks.finding import listing, one_lobby
from tests.benchmarks.footprint import hosting, lobby
from tests.benchmarks.long_games import long_game
from tests.benchmarks.screens import cards, keys, launch

# About how many seconds each takes on two cores.
SECONDS = {launch: 55, keys: 95, cards: 275, listing: 30, one_lobby: 35, hosting: 55, lobby: 130}
SECONDS |= {idle_phones: 35, seating: 45, crowd: 35, long_game: 5}
ROWS = {row.__name__: row for row in SECONDS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    names = parser.parse_args().only
    print(f"In all, about {sum(SECONDS[ROWS[name]] for name in names) / 60:.0f} minutes.")
    print(f"{'':48}{'floor':>8} {'ours':>8}")
    verdicts = []
    for name in names:
        print(f"({name} takes about {SECONDS[ROWS[name]]} s)", flush=True)
        started = time.monotonic()
        verdicts += ROWS[name]()
        print(f"({name} took {time.monotonic() - started:.0f} s)", flush=True)
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
