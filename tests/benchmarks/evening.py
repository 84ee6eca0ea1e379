"""Game after game in the real app, while others come and go and the host changes. Needs root."""

import argparse
import signal
from collections import Counter
from itertools import count, pairwise

import pyte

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
    app.press(b"h")  # the rules and back, so that every row is drawn afresh
    pump([app], 0.5)
    app.press(b"\x1b")
    pump([app], 1)
    screen = pyte.Screen(80, 24)
    pyte.ByteStream(screen).feed(b"".join(chunk for _, chunk in app.chunks))
    return screen.display


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    with Wifi(5) as wifi, App(wifi, 1, "Ana", "--table", "home") as app:
        app.wait_for("Youngest")
        tv = wifi.bot(5, "--table", "home", "--spectate", "--games", 10**6, name="TV")
        visitors, stays = {}, count()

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
            if game == 1 or game % 5 == 0:
                print(f"after game {game}: {app.megabytes():.1f} MB", flush=True)
        for visitor in visitors.values():
            visitor.kill()
        pump([app], 4)
        hosts = [line["host"] for line in tv.lines if line["event"] == "table"]
        changes = sum(one != other for one, other in pairwise(hosts))
        print(f"{next(stays)} visits, {changes} changes of host")
        print(f"wins, counted by a spectator: {dict(wins_in(tv.lines))}")
        print("the app's scoreboard:", *scoreboard(app), sep="\n")


if __name__ == "__main__":
    main()
