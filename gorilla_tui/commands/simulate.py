"""`gorilla-tui simulate`: plays games between bots, and prints their events or totals."""

from argparse import Namespace
from collections import Counter
from random import Random

from engine.bots import BOT_SETTINGS, Level
from engine.cards import JOKER
from engine.events import Caught, Played, Raced, Reshuffled, TwinsRaced, Won
from engine.game import Rules
from engine.simulation import simulate
from gorilla_tui.commands.output import say
from gorilla_tui.commands.transcript import event_lines


def run(arguments: Namespace) -> None:
    rng, seats = Random(arguments.seed), arguments.seats
    rules = Rules(arguments.rules or Rules.CLASSIC)
    bots = [BOT_SETTINGS[Level(arguments.bots)]] * seats
    counts: Counter[type] = Counter()
    wins, jokers = [0] * seats, 0
    for game in range(arguments.games):
        events = list(simulate(bots, game % seats, rng, rules))
        if arguments.json:
            say("\n".join(event_lines(events, (), as_json=True, rules=rules)))
        for event in events:
            counts[type(event)] += 1
            match event:
                case Played(_, card) if card == JOKER:
                    jokers += 1
                case Won(seat):
                    wins[seat] += 1
    if not arguments.json:
        say(f"Games: {arguments.games}, with {seats} seats. Wins by seat: {wins}.")
        say(
            f"Cards played: {counts[Played]}. Races: {counts[Raced]}. Jokers: {jokers}."
            f" Reshuffles: {counts[Reshuffled]}. Catches: {counts[Caught]}."
        )
        if rules is Rules.TWINS:
            say(f"Races for twins: {counts[TwinsRaced]}.")
