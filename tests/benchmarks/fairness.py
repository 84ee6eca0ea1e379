"""How fairly races are judged on each simulated network, and how closely screens reveal."""

import argparse
import sys
from functools import partial
from multiprocessing import Pool

from engine.game import Rules
from tests.benchmarks.verdicts import verdict
from tests.simulator.races import NETWORKS, run_races

RACES = ["classic", "twins"]


def report(pool, rules, arguments):
    """Returns whether every row meets its targets."""
    is_twins = rules is Rules.TWINS
    right, worst = ("quickest wins", "wins") if is_twins else ("slowest loses", "loses")
    print(
        f"{rules:17}{'true ' + right:>20}{'worst link ' + worst:>20}{'reveal p95':>12}{'void':>6}"
    )
    print(f"{'':17}" + f"{'arrival':>11}{'ours':>9}" * 2)
    one, all_met = partial(run_races, races=arguments.races, seed=arguments.seed, rules=rules), True
    for name, tally in zip(NETWORKS, pool.imap(one, range(len(NETWORKS))), strict=True):
        shares = "".join(
            f"{counts['arrival'] / total:>11.2%}{counts['ours'] / total:>9.2%}"
            for counts, total in ((tally.right, tally.clear), (tally.worst_link, tally.races))
        )
        spread = tally.reveal_spread * 1000
        met = (
            tally.right["ours"] >= (0.99 if is_twins else 0.999) * tally.clear
            and abs(tally.worst_link["ours"] / tally.races - 0.25) <= 0.015
            and (spread <= 40 or name != "rough")
        )
        all_met &= verdict(f"{name:17}{shares}{spread:>9.1f} ms{tally.void:>6}", met)
    return all_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--rules", nargs="+", choices=RACES, default=RACES)
    arguments = parser.parse_args()
    with Pool(arguments.jobs) as pool:
        verdicts = [report(pool, Rules(rules), arguments) for rules in arguments.rules]
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
