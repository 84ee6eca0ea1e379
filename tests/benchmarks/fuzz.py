"""Mangles real traffic and a real saved game, under a cap on memory and time."""

import argparse
import resource
import signal
import time

from tests.fuzzing.targets import TARGETS

MEMORY_CAP = 512 * 1024 * 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    for name in arguments.only:
        signal.alarm(30 + arguments.cases // 50)  # a hang ends the process
        start, outcomes = time.monotonic(), TARGETS[name](arguments.seed, arguments.cases)
        print(f"{name:14}{dict(outcomes)}, no crash, {time.monotonic() - start:.0f} s", flush=True)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")


if __name__ == "__main__":
    main()
