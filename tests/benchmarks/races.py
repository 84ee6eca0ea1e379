"""Races between four real apps in pseudo-terminals, on the rough pretend Wi-Fi. Needs root."""

import argparse
import sys
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import median, quantiles

from tests.benchmarks.needs import require_wifi
from tests.benchmarks.verdicts import verdict
from tests.lan import ROUGH
from tests.wifi.programs import NAMES, Wifi
from tests.wifi.terminals import ENTER, App, play, pump

CLEAR_GAP = 0.020


def reaction(rng):
    return 0.25 + rng.gauss(0, 0.03) + rng.expovariate(1 / 0.06)


def run(races, seed):
    """Each race: what a spectator printed, and by seat how long the driver really waited."""
    rng, waited, results = Random(seed), {}, []

    def note(seat, seen, pressed):
        waited[seat] = pressed - seen

    with Wifi(4) as wifi, ExitStack() as stack:
        apps = []
        for laptop in ROUGH:
            wifi.link(laptop, **ROUGH[laptop])
            apps.append(app := stack.enter_context(App(wifi, laptop, NAMES[laptop])))
            app.reaction = partial(reaction, rng)
            app.on_slap = partial(note, laptop - 1)
            app.wait_for("Hello" if laptop == 1 else "Ana's table")
            app.press(ENTER)
            pump(apps, 2)
        judge = wifi.bot(1, "--spectate", "--games", 10**6, name="TV")
        wifi.until(lambda: judge.table["seats"] == [app.name for app in apps])
        assert judge.table["host"] == NAMES[1]
        apps[0].press(ENTER)

        def done():
            while judge.timed_lines:
                _, line = judge.timed_lines.pop(0)
                if line["event"] == "race":
                    results.append((line, dict(waited)))
                    waited.clear()
            return len(results) >= races

        play(apps, done, seconds=60 + 20 * races)
    return results


def report(results, gap):
    """Returns the share that the slowest lost, and the median error."""
    clear, errors = [], []
    for line, waited in results:
        *_, second, slowest = sorted(waited, key=waited.get)
        if waited[slowest] - waited[second] >= gap:
            clear.append((line["arrival"][-1] == slowest, line["loser"] == slowest))
            if line["loser"] != slowest:
                true = {seat: round(1000 * seconds) for seat, seconds in sorted(waited.items())}
                print(f"misjudged: {line['times_ms']}, though the driver took {true}")
        for seat, seconds in waited.items():
            errors.append(abs((line["times_ms"][seat] or 3000) - seconds * 1000))
    by_arrival, ours = (sum(column) for column in zip(*clear, strict=True))
    print(
        f"{len(results)} races, {len(clear)} with the last two at least {gap * 1000:.0f} ms apart"
    )
    print(
        f"true slowest loses: arrival {by_arrival / len(clear):.1%}, ours {ours / len(clear):.1%}"
    )
    print(
        f"error of the reported time: median {median(errors):.1f} ms,"
        f" 95th percentile {quantiles(errors, n=20)[-1]:.1f} ms, worst {max(errors):.1f} ms"
    )
    return ours / len(clear), median(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    require_wifi()
    share, error = report(run(arguments.races, arguments.seed), CLEAR_GAP)
    return not verdict(
        "at least 99% right, and a median error of 5 ms", share >= 0.99 and error <= 5
    )


if __name__ == "__main__":
    sys.exit(main())
