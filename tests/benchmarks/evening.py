"""Game after game in the real app, while others come and go and the host changes. Needs root."""

import argparse
import re
import signal
import termios
from collections import Counter
from itertools import count, pairwise

import pyte

from tests.benchmarks.needs import require_wifi
from tests.benchmarks.verdicts import beside, verdict
from tests.wifi.programs import Wifi
from tests.wifi.terminals import ENTER, App, play, pump

VISITORS = ("Ben", "Zoé", "Dan")


def wins_in(lines):
    """By name, counted from what a spectator printed."""
    wins, seats, dealt = Counter(), [], []
    for line in lines:
        match line["event"]:
            case "table":
                seats = line["seats"]
            case "deal":
                dealt = seats
            case "win":
                wins[dealt[line["seat"]]] += 1
    return wins


def scoreboard(app):
    """Wins by name, read from the app's screen once a resize has redrawn every row."""
    app.chunks.clear()
    termios.tcsetwinsize(app.fd, (24, 82))
    app.process.send_signal(signal.SIGWINCH)
    pump([app], 2)
    screen = pyte.Screen(82, 24)
    pyte.ByteStream(screen).feed(b"".join(chunk for _, chunk in app.chunks))
    rows = re.findall(r"(\w+(?: \d)?) +(\d+) [ ★]+\d+ +(?:\d+ ms|-)", "\n".join(screen.display))
    return +Counter({name: int(wins) for name, wins in rows})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    require_wifi()
    with Wifi(5) as wifi, App(wifi, 1, "Ana", "--table", "home") as app:
        app.wait_for("Add a bot")
        tv = wifi.bot(5, "--table", "home", "--spectate", "--games", 10**6, name="TV")
        visitors, stays, megabytes = {}, count(), {}

        def won():
            return wins_in(tv.lines).total()

        for game in range(1, games + 1):
            for laptop, name in enumerate(VISITORS, 2):
                if name not in visitors or visitors[name].status is not None:
                    flags = ("--table", "home", "--games", 2 + next(stays) % 4, "--pace", 0.1)
                    visitors[name] = wifi.bot(laptop, *flags, name=name)
            if game == 1:
                play([app], lambda: len(tv.table["seats"]) == 4)
                app.press(ENTER)
            play([app], lambda game=game: won() >= game, 300)
            if game % 3 == 0 and game < games:  # a closed lid, so that someone else must host
                app.process.send_signal(signal.SIGSTOP)
                pump([app], 3)
                app.process.send_signal(signal.SIGCONT)
            if game in (1, games) or game % 10 == 0:
                megabytes[game] = app.megabytes()
                print(f"after game {game}: {megabytes[game]:.2f} MB", flush=True)
        for visitor in visitors.values():
            visitor.kill()
        pump([app], 4)
        hosts = [line["host"] for line in tv.lines if line["event"] == "table"]
        changes = sum(one != other for one, other in pairwise(hosts))
        print(f"{next(stays)} visits, {changes} changes of host")
        counted, shown = wins_in(tv.lines), scoreboard(app)
        print(f"wins, counted by a spectator: {dict(counted.most_common())}")
        right = verdict(f"wins on the app's scoreboard: {dict(shown)}", counted == shown)
        what = f"memory after {games} games, beside 10"
        level = beside(what, megabytes[min(10, games)], megabytes[games], "MB", times=1.02)
        return not (right and level)


if __name__ == "__main__":
    raise SystemExit(main())
