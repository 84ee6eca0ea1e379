"""Races among four equal players, with the real host and guest logic on a simulated network."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from statistics import quantiles
from unittest.mock import patch

from engine.cards import Card
from engine.events import AnyRace, Raced
from engine.game import Rules
from net.api.scene import GameEvents
from net.bots.headless import AutoplaySettings
from tests.simulator.network import rough
from tests.simulator.tables import Party, slap_after

# Each network has its own fault, and those of the networks before it.
NETWORKS = ["rough", "+ 2% loss", "+ 200 ms stalls", "+ 100 ppm drift"]
STALL, STALL_EVERY = 0.2, 3.0
# Nearly half gorillas, so that little time passes between races.
GORILLAS = (Card.named("red gorilla"),) * 20 + (Card.named("red tiger"),) * 25
TIGERS = (Card.named("red tiger"),) * 45  # Every other card makes twins.
NEVER = 1e6
WORST = 3


@dataclass
class Tally:
    races: int = 0
    void: int = 0
    clear: int = 0  # the two who matter are at least 10 ms apart
    right: dict = field(default_factory=lambda: {"ours": 0, "arrival": 0})
    worst_link: dict = field(default_factory=lambda: {"ours": 0, "arrival": 0})
    spreads: list = field(default_factory=list)

    @property
    def reveal_spread(self):
        """Between the first screen and the last, at the 95th percentile."""
        return quantiles(self.spreads, n=20)[-1]

    def add(self, raced, reactions):
        """A gorilla card picks the slowest, and twins the quickest."""
        missing = [seat for seat in reactions if seat not in raced.arrival]
        true, arrived = sorted(reactions, key=reactions.get), [*raced.arrival, *missing]
        if isinstance(raced, Raced):
            true, arrived, picked = true[::-1], arrived[::-1], raced.loser
        else:
            picked = raced.winner
        clear = abs(reactions[true[0]] - reactions[true[1]]) >= 0.010
        self.races += 1
        self.clear += clear
        for order, seat in (("ours", picked), ("arrival", arrived[0])):
            self.right[order] += clear and seat == true[0]
            self.worst_link[order] += seat == WORST


def run_races(faults, races, seed=0, rules=Rules.CLASSIC):
    """`faults` is an index into NETWORKS."""
    plan = AutoplaySettings(pace=0, reaction=NEVER, start_at=4, rules=rules)
    with patch("engine.rules.DECK", TIGERS if rules is Rules.TWINS else GORILLAS):
        party = Party(radios=rough(), autoplay=plan, seed=seed)
        network, rng, tally = party.network, party.network.rng, Tally()
        reactions, reveals = {}, defaultdict(dict)

        def react(seat):
            reactions[seat] = 0.25 + rng.gauss(0, 0.03) + rng.expovariate(1 / 0.06)
            return reactions[seat]

        def see(seat, process, scene, notifications):
            process.notifications.clear()
            if scene.gorilla:
                reveals[scene.gorilla.race].setdefault(seat, network.time)
            for item in notifications if seat == 0 else ():
                for event in item.events if isinstance(item, GameEvents) else ():
                    if isinstance(event, AnyRace):
                        tally.add(event, reactions)
                        reactions.clear()

        def stall(radio):
            radio.stalled_until = network.time + STALL
            network.at(network.time + rng.expovariate(1 / STALL_EVERY), partial(stall, radio))

        for seat, machine in enumerate(party):
            machine.watchers[:] = [partial(see, seat)]
            slap_after(machine, partial(react, seat))
            if seat and faults >= 1:
                machine.radio.loss = 0.02
            if seat and faults >= 2:
                stall(machine.radio)
            if seat and faults >= 3:
                machine.set_drift(1e-4 * (-1) ** seat)
        party.until(lambda: tally.races >= races, within=races * 60)
        assert party.players[0].hosts and party.players[WORST].scene.view.seat == WORST
    tally.void = len(reveals) - tally.races
    tally.spreads = [max(times.values()) - min(times.values()) for times in reveals.values()]
    return tally
