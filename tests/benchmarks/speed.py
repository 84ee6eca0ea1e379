"""How quick and how small the game is, each beside its floor.

It needs root. Some rows also need PulseAudio or Chromium.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.benchmarks.browsing import idle_phones, seating
from tests.benchmarks.finding import listing
from tests.benchmarks.footprint import hosting
from tests.benchmarks.needs import BROWSER, PULSEAUDIO, require_wifi
from tests.benchmarks.screens import cards, drawing, keys, launch, twins

SIZES = {"80x24": (80, 24), "120x30": (120, 30), "200x55": (200, 55)}


class Row(NamedTuple):
    measure: Callable
    seconds: int  # About how long it takes on two cores.
    programs: tuple = ()


def rows(sizes):
    return {
        "launch": Row(launch, 55, (PULSEAUDIO,)),
        "keys": Row(keys, 70),
        "drawing": Row(partial(drawing, [SIZES[size] for size in sizes]), 55 * len(sizes)),
        "twins": Row(twins, 30),
        "cards": Row(cards, 115),
        "listing": Row(listing, 30),
        "hosting": Row(hosting, 55, (PULSEAUDIO,)),
        "idle_phones": Row(idle_phones, 35, (BROWSER,)),
        "seating": Row(seating, 130, (BROWSER,)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=rows(SIZES), default=list(rows(SIZES)))
    parser.add_argument(
        "--sizes", nargs="+", choices=SIZES, default=["80x24"], help="the terminals for `drawing`"
    )
    arguments = parser.parse_args()
    chosen = {name: rows(arguments.sizes)[name] for name in arguments.only}
    require_wifi(*(program for row in chosen.values() for program in row.programs))
    print(f"In all, about {sum(row.seconds for row in chosen.values()) / 60:.0f} minutes.")
    print(f"{'':48}{'floor':>8} {'ours':>8}")
    verdicts = []
    for name, row in chosen.items():
        print(f"({name} takes about {row.seconds} s)", flush=True)
        started = time.monotonic()
        verdicts += row.measure()
        print(f"({name} took {time.monotonic() - started:.0f} s)", flush=True)
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
