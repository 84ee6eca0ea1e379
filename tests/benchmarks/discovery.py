"""What discovery costs and how soon it works, on the pretend Wi-Fi. It needs root."""

import argparse
import math
import signal
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.needs import require_wifi
from tests.benchmarks.verdicts import verdict
from tests.wifi.programs import NAMES, Wifi

IDLE_FROM, IDLE_UNTIL = 20, 50
LOSS = 0.1
AT_ONCE = 20
GIVE_UP = 30


def idle():
    """The questions of a laptop at home, and then how long a new table takes to be listed there."""
    with Wifi(3) as wifi:
        host = wifi.screen(1, "--play", "Ana", "--start-at", 7, "--at-a-key")
        ear, home = wifi.stranger(3, "listens"), wifi.screen(2)
        start = time.monotonic()
        time.sleep(IDLE_UNTIL)
        times = [at for at, line in ear.timed_lines[1:] if line["from"] == wifi.address(2)]
        questions = sum(IDLE_FROM <= at - start <= IDLE_UNTIL for at in times)
        pressed = time.monotonic()
        host.signal(signal.SIGUSR1)
        wifi.until(lambda: home.last["tables"])
        return questions, home.timed_lines[-1][0] - pressed


def one_lobby(loss):
    """From a key on five laptops until each shows all five. Every frame is lost with that
    chance on the way to each laptop."""
    with Wifi(5) as wifi:
        flags = ("--start-at", 7, "--at-a-key")
        for laptop in NAMES:
            wifi.link(laptop, loss=1 - (1 - loss) ** 0.5)  # a frame crosses two links
        players = [wifi.screen(laptop, "--play", name, *flags) for laptop, name in NAMES.items()]
        time.sleep(1)
        pressed = time.monotonic()
        for player in players:
            player.signal(signal.SIGUSR1)
        try:
            wifi.until(lambda: all(player.last["people"] == 5 for player in players), GIVE_UP)
        except AssertionError:
            return math.inf
        return max(player.timed_lines[-1][0] for player in players) - pressed


def row(name, figures, target):
    late = sum(figure > target for figure in figures)
    numbers = f"{statistics.median(figures):8.2f}{max(figures):8.2f}{target:8}{len(figures):6}"
    verdict(f"{name:<40}{numbers}   {late} late", not late)
    return late


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--loss", type=float, default=LOSS, help="from one laptop to another")
    parser.add_argument("--only", choices=("idle", "lobby"))
    arguments = parser.parse_args()
    require_wifi()
    print(f"{'':<40}{'median':>8}{'max':>8}{'target':>8}{'runs':>6}")
    late = 0
    if arguments.only != "lobby":
        with ThreadPoolExecutor(AT_ONCE) as networks:  # they do little but wait
            runs = []
            for _ in range(arguments.runs):
                runs.append(networks.submit(idle))
                time.sleep(2.5)
        questions, times = zip(*(run.result() for run in runs), strict=True)
        late += row(f"questions, from {IDLE_FROM} s to {IDLE_UNTIL} s of idling", questions, 4)
        late += row("seconds until a new table is listed", times, 1)
    if arguments.only != "idle":
        times = [one_lobby(arguments.loss) for _ in range(arguments.runs)]
        late += row(f"seconds to one lobby, with {arguments.loss:.0%} loss", times, 5)
    return int(bool(late))


if __name__ == "__main__":
    sys.exit(main())
