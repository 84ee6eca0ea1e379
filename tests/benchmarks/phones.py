"""How fair, quick and small it is with phones. It needs root, Chromium and Xvfb."""

import argparse
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from statistics import median, quantiles
from types import SimpleNamespace

from gorilla_tui.state.phones import PhonesStatus
from tests.benchmarks.needs import BROWSER, XVFB, require_wifi
from tests.benchmarks.races import reaction, report
from tests.benchmarks.verdicts import verdict
from tests.benchmarks.window import Window
from tests.browsers.chromium import browsers
from tests.gorilla_tui.web.page_client import PageClient
from tests.lan import ROUGH
from tests.wifi.programs import NAMES, Wifi, patched
from tests.wifi.terminals import ENTER, ESCAPE, App, play, pump, seated, settle

URL = f"http://{Wifi.address(1)}:47480"
# Or 200 races would take an hour.
MANY_GORILLAS = patched(
    "import engine.rules, tests.simulator.races as f; engine.rules.DECK = f.GORILLAS"
)


def seat(wifi, stack, laptops, **options):
    """The first hosts, and invites."""
    apps = seated(wifi, stack, laptops, **options)
    apps[0].press(b"a")
    apps[0].wait_for(URL)
    apps[0].press(ESCAPE)
    return apps


def meanwhile(apps, work):
    """Terminals must be read all the time."""
    done = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(play, apps, done.is_set, moves=False)
        try:
            return work()
        finally:
            done.set()


def races(arguments):
    rng, slaps, results, lateness, stop = Random(0), {}, [], [], threading.Event()
    sys.setswitchinterval(0.0005)

    def note(seat, seen, pressed):
        slaps[seat] = seen, pressed

    with Wifi(4) as wifi, browsers() as launch, ExitStack() as stack:
        for laptop, link in ROUGH.items():
            wifi.link(laptop, **link)
        apps = seat(wifi, stack, (1, 2), program=MANY_GORILLAS)
        judge, windows = (
            wifi.bot(1, "--spectate", "--table", "bench", "--games", 10**6, name="TV"),
            [],
        )
        for laptop in (3, 4):
            opened = meanwhile(apps, partial(Window, launch, wifi, laptop, URL, NAMES[laptop]))
            windows.append(stack.enter_context(opened))
            wifi.until(lambda laptop=laptop: len(judge.table["seats"]) >= laptop)
        threads = stack.enter_context(ThreadPoolExecutor(3))
        stack.callback(stop.set)
        for number, app in enumerate(apps):
            app.reaction, app.on_slap = partial(reaction, rng), partial(note, number)
        jobs = [
            threads.submit(window.race, partial(reaction, rng), partial(note, number), stop)
            for number, window in enumerate(windows, len(apps))
        ]

        def done():
            while judge.timed_lines:
                if (line := judge.timed_lines.pop(0)[1])["event"] == "race":
                    raced = {
                        s: times
                        for s, times in slaps.items()
                        if s in line["arrival"] or s == line["loser"]
                    }
                    results.append(
                        (line, {s: pressed - seen for s, (seen, pressed) in raced.items()})
                    )
                    first = min(seen for seen, _ in raced.values())
                    lateness.append({s: 1000 * (seen - first) for s, (seen, _) in raced.items()})
                    slaps.clear()
            return stop.is_set() or len(results) >= arguments.races

        apps[0].press(ENTER)
        jobs.append(threads.submit(play, apps, done, 60 + 20 * arguments.races))
        while not any(job.done() for job in jobs):
            time.sleep(0.45)
            for window in windows:
                # Out of turn, Enter could land as a gorilla appears, and be a slap too early.
                if window.phone.page.locator(".hand.turn").count():
                    window.phone.page.keyboard.press("Enter")
        stop.set()
        for job in jobs:
            job.result()
    share, error = report(results, 0.030)
    for number, kind in enumerate(("terminal", "terminal", "browser", "browser")):
        errors = [
            (r["times_ms"][number] or 3000) - 1000 * w[number] for r, w in results if number in w
        ]
        late = [race[number] for race in lateness if number in race]
        print(
            f"  seat {number}, a {kind}: reported less true, median {median(errors):+.1f} ms;"
            f" after the first screen, {median(late):.0f} ms, 95th {quantiles(late, n=20)[-1]:.0f}"
        )
    spread = quantiles([max(race.values()) for race in lateness], n=20)[-1]
    return all(
        [
            verdict(f"the slowest loses {share:.1%} (at least 99%)", share >= 0.99),
            verdict(f"median error {error:.1f} ms (at most 10)", error <= 10),
            verdict(f"reveals within {spread:.0f} ms, 95th percentile (at most 60)", spread <= 60),
        ]
    )


def taps(arguments):
    """Each is timed to the end of the frame that shows the card, on a guest's laptop."""
    times = {"key": [], "tap": []}
    with Wifi(4) as wifi, browsers() as launch, ExitStack() as stack:
        host, player, watcher = apps = seat(wifi, stack, (1, 2, 3))
        window = stack.enter_context(meanwhile(apps, partial(Window, launch, wifi, 4, URL, "Dan")))
        pump(apps, 2)
        host.press(ENTER)
        while min(map(len, times.values())) < 40:
            end = time.monotonic() + 0.9  # animations finish
            play(apps, lambda end=end: time.monotonic() > end, moves=False)
            settle(apps)
            spot, began = window.pointed_out(), None
            watcher.chunks.clear()
            if window.shows_the_gorilla():
                window.click(200, 200)
            elif spot:
                kind, name, began = "tap", "Dan", window.click(*spot)
            elif not (host.enter_if_due() or watcher.enter_if_due()):
                kind, name, began = "key", player.name, player.enter_if_due()
            if began:
                pump(apps, 0.3)
                if watcher.shows(caption := f"{name} plays"):
                    times[kind].append(1000 * (watcher.frame_with(caption) - began))
    key, tap = map(median, times.values())
    return verdict(
        f"a tap {tap:.1f} ms, a key {key:.1f} ms: {tap / key:.2f}x (at most 1.5x)", tap <= 1.5 * key
    )


def thumb(name, stop, then="", on_move=lambda name: None):
    """Does what the page would, with no browser."""
    with (
        PageClient(SimpleNamespace(phones_status=PhonesStatus(URL))) as client,
        suppress(OSError, AssertionError),
    ):
        client.request("chooseplayer", name=name, then=then)
        while not stop.wait(0.25):
            client.request("clockprobe", sent=0, round_trip=0.001)
            _sent, now = client.next("clock")
            content = client.latest.get("content", {})
            if race := client.latest.get("race"):
                client.request(
                    "slapgorilla",
                    at=now,
                    saw={"type": "sawgorilla", "race": race["id"], "at": now - 0.2},
                )
            elif then and content.get("screen_kind") == "result":
                client.request("usecontrol", control="deal")
            elif board := content.get("board"):
                moves = (
                    move
                    for move in (*content.get("hand", ()), board["draw"])
                    if not move.get("disabled")
                )
                for move in [move for move in moves if "do" in move][:1]:
                    client.request(**move["do"])
                    on_move(name)


def memory(arguments):
    """The app's peak over a game of seven: with six other laptops, then with six phones."""
    peaks, stop = [], threading.Event()
    for phones in (False, True):
        with Wifi(2) as wifi, ExitStack() as stack:
            flags = ("--table", "bench", *["--phones"] * phones)
            apps = [app := stack.enter_context(App(wifi, 1, "Ana", *flags))]
            app.wait_for(URL if phones else "Add a bot")
            judge = wifi.bot(2, "--spectate", "--table", "bench", "--games", 9, name="TV")
            for name in (f"P{number}" for number in range(6)):
                if phones:
                    wifi.inside(2, threading.Thread(target=thumb, args=(name, stop)).start)
                    stack.callback(stop.set)
                else:
                    wifi.bot(2, "--table", "bench", "--games", 9, name=name)
            play(apps, lambda judge=judge: len(judge.table["seats"]) == 7, 60)
            app.press(ENTER)
            play(apps, partial(judge.saw, "win"), 600)
            peaks.append(app.megabytes("VmHWM"))
    none, six = peaks
    what = f"six phones {six:.1f} MB, none {none:.1f} MB: {six / none:.2f}x (at most 1.6x)"
    return verdict(what, six <= 1.6 * none)


def alone(arguments):
    """A table of two laptops, with the page served to nobody, then to six tablets that play alone.

    The gorilla is timed at the tablets' laptop, from the moment that the other one shows it.
    """
    megabytes, delays = [], []
    for playing in (False, True):
        stop, seen, movers = threading.Event(), ([], []), []
        with Wifi(3) as wifi, ExitStack() as stack:
            apps = seat(wifi, stack, (1, 2), program=MANY_GORILLAS)
            stack.callback(stop.set)
            for name in (f"P{number}" for number in range(6 * playing)):
                tablet = threading.Thread(target=thumb, args=(name, stop, "alone", movers.append))
                wifi.inside(3, tablet.start)
            for app, times in zip(apps, seen, strict=True):
                app.on_slap = lambda shown, pressed, times=times: times.append(shown)
            apps[0].press(ENTER)
            play(apps, lambda seen=seen: len(together(*seen)) >= arguments.races // 5, 900)
            megabytes.append(apps[0].megabytes("VmHWM"))
            delays.append(together(*seen))
        assert len(set(movers)) == 6 * playing, "a tablet never played"
        late = delays[-1]
        print(
            f"  {6 * playing} tablets, {len(movers)} moves on them: over {len(late)} gorillas, ours"
            f" follows the other's by {median(late):+.1f} ms, 95th {quantiles(late, n=20)[-1]:+.1f}"
        )
    added, later = megabytes[1] - megabytes[0], median(delays[1]) - median(delays[0])
    return all(
        [
            verdict(f"six add {added:.1f} MB to {megabytes[0]:.1f} (at most 15)", added <= 15),
            verdict(f"they delay the gorilla by {later:.1f} ms (at most 5)", later <= 5),
        ]
    )


def together(ours, theirs):
    """In ms, for each gorilla that both had to slap. The next can follow within 0.3 s."""

    def nearest(to, times):
        return min(times, key=lambda each: abs(each - to))

    pairs = ((one, nearest(one, theirs)) for one in ours if theirs)
    mutual = (one - other for one, other in pairs if nearest(other, ours) == one)
    return [1000 * gap for gap in mutual if abs(gap) < 0.3]


ROWS = {row.__name__: row for row in (races, taps, memory, alone)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=list(ROWS))
    arguments = parser.parse_args()
    needs_windows = {"races", "taps"}.intersection(arguments.only)
    require_wifi(*((BROWSER, XVFB) if needs_windows else ()))
    met = [ROWS[name](arguments) for name in arguments.only]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
