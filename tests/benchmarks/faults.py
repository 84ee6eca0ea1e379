"""Whole games, and whole evenings, under crashes, splits, slow disks, delays and clock jumps."""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from tests.simulator.runs import RUNS, attempt


def sweep(name, seeds, jobs):
    faults, failures = Counter(), 0
    with Pool(jobs) as pool:
        for seed, struck, error in pool.imap(partial(attempt, run=RUNS[name]), seeds, 10):
            faults += struck
            if error:
                failures += 1
                print(f"{name}, seed {seed}: {error}", flush=True)
    counts = dict(faults.most_common())
    print(f"{name}: {len(seeds)} seeds, {failures} failed. Faults: {counts}", flush=True)
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--replay", type=int, metavar="SEED", help="run one, with its traceback")
    arguments = parser.parse_args()
    if arguments.replay is not None:
        for name in arguments.only:
            print(name, dict(RUNS[name](arguments.replay).run().faults))
        return 0
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    return bool(sum(sweep(name, seeds, arguments.jobs) for name in arguments.only))


if __name__ == "__main__":
    sys.exit(main())
