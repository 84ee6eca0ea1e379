"""Simulated tables, ready for a test."""

from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

import engine.rules
from engine.cards import Card
from net.api.intents import GorillaPainted, Sit, SlapKey
from net.model.actions import Deal, DrawCard, PlayCard
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.phone import SimulatedPhone
from tests.simulator.witness import Witness

NAMES = ["Ana", "Ben", "Zoé", "Dan", "Eve", "Flo", "Gus", "Hal"]


class Party:
    """People at one table, hosted by the first. They do only what a test makes them do."""

    def __init__(self, size=3, radios=None, autoplay=None, seed=0):
        self.network = Network(seed)
        self.witness = Witness([])
        self.players = []
        for name, radio in zip(NAMES, radios or [None] * size, strict=False):
            self.players.append(self.arrive(name, radio=radio, autoplay=autoplay))
            self.until(lambda: len({machine.scene.table.id for machine in self}) == 1, 10)

    def __iter__(self):
        return iter(self.players)

    def arrive(self, name, sit=None, **options):
        machine = Machine(self.network, name, **options)
        self.witness.watch(machine)
        machine.start(sit or Sit())
        self.network.run(3, lambda: machine.scene.table)
        self.wait(0.5)
        return machine

    def add_phone(self, laptop, name, sit=None, autoplay=None):
        """A phone scans that laptop's code."""
        phone = SimulatedPhone(laptop, name, autoplay)
        self.witness.watch(phone)
        phone.start(sit or Sit())
        self.network.run(3, lambda: phone.scene.table)
        self.wait(0.5)
        return phone

    def wait(self, seconds):
        self.network.run(seconds)

    def until(self, condition, within=300):
        """The seconds that it took."""
        start = self.network.time
        assert self.network.run(within, condition), f"not within {within} s"
        return self.network.time - start

    def do(self, machine, *intents):
        for intent in intents:
            machine.do(intent)
        self.wait(0.02)

    def deal(self):
        self.do(self.players[0], Deal(0))
        self.until(lambda: all(m.scene.view and m.scene.view.winner is None for m in self), 5)
        return self

    def take_turn(self, machine):
        view = machine.scene.view
        card = next(iter(view.playable), None)
        self.do(machine, PlayCard(card, view.turns) if card else DrawCard(view.turns))

    def play(self, machine, name):
        self.do(machine, PlayCard(Card.named(name), machine.scene.view.turns))


def slap_after(machine, reaction):
    """Paint each gorilla, and slap it `reaction()` seconds later, unless that is None."""
    seen = set()

    def see(process, scene, notifications):
        gorilla = scene.gorilla
        if gorilla and gorilla.slapper and gorilla.race not in seen:
            seen.add(gorilla.race)
            machine.do(GorillaPainted(gorilla.race, process.now()))
            if (delay := reaction()) is not None:
                process.later(delay, lambda: machine.do(SlapKey(process.now())))

    machine.watchers.append(see)


@contextmanager
def stacked(*hands):
    """Deal these hands, given as "red tiger, joker"; the rest of the deck is the pile."""
    hands = tuple(tuple(map(Card.named, hand.split(", "))) for hand in hands)

    def deal(seed, seats, first, rules):
        game, (dealt,) = engine.rules.deal(seed, seats, first, rules)
        pile = [card for card in engine.rules.DECK if not any(card in hand for hand in hands)]
        return replace(game, hands=hands, pile=tuple(pile)), (replace(dealt, hands=hands),)

    with patch("net.host.broadcast.deal", deal):
        yield
