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
SECONDS = {launch: 80, keys: 90, cards: 240, listing: 35, one_lobby: 40, hosting: 80, lobby: 130}
SECONDS |= {idle_phones: 40, seating: 25, crowd: 30, long_game: 20}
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
