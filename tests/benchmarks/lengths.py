"""How long each way to play lasts, among normal bots."""

import argparse
from random import Random
from statistics import median, quantiles

from engine.bots import BOT_SETTINGS, Level
from engine.events import AnyRace, Cause, Drew, Played
from engine.game import Rules
from engine.simulation import simulate


def turns_and_races(events):
    """A turn is a play, a draw or a race. A draw that is laid at once is one turn."""
    turns, races, drawer = 0, 0, None
    for event in events:
        is_a_draw = isinstance(event, Drew) and event.reason is Cause.STUCK
        is_a_play = isinstance(event, Played) and event.seat != drawer
        races += isinstance(event, AnyRace)
        turns += is_a_draw or is_a_play or isinstance(event, AnyRace)
        drawer = event.seat if is_a_draw else None
    return turns, races


def cell(rules, seats, games, rng):
    bots = [BOT_SETTINGS[Level.NORMAL]] * seats
    played = (turns_and_races(simulate(bots, n % seats, rng, rules)) for n in range(games))
    turns, races = zip(*played, strict=True)
    return f"{median(turns):.0f} / {quantiles(turns, n=10)[-1]:.0f}; {median(races):.0f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    print("Turns, as median / 90th percentile; median races")
    print("Seats" + "".join(f"{rules:>18}" for rules in Rules))
    for seats in (3, 4, 7):
        cells = (cell(rules, seats, arguments.games, rng) for rules in Rules)
        print(f"{seats:5}" + "".join(f"{each:>18}" for each in cells), flush=True)
