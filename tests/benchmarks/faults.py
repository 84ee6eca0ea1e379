"""Whole games under crashes, restarts, splits, one-way links, delays and clock jumps."""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool

from tests.simulator.chaos import Chaos


def attempt(seed):
    try:
        return seed, Chaos(seed).run().faults, None
    except Exception as error:
        return seed, Counter(), f"{type(error).__name__}: {error}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--replay", type=int, metavar="SEED", help="run one, with its traceback")
    arguments = parser.parse_args()
    if arguments.replay is not None:
        print(dict(Chaos(arguments.replay).run().faults))
        return 0
    faults, failures = Counter(), 0
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    with Pool(arguments.jobs) as pool:
        for seed, struck, error in pool.imap(attempt, seeds, 10):
            faults += struck
            if error:
                failures += 1
                print(f"seed {seed}: {error}", flush=True)
    print(f"{arguments.seeds} seeds, {failures} failed. Faults: {dict(faults.most_common())}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
