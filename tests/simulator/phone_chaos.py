"""One game under random faults, at a table whose laptops carry phones that sleep and leave."""

from collections import Counter
from functools import partial
from unittest.mock import patch

from engine.rules import MAX_SEATS
from net.api.intents import Sit
from net.api.scene import Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from tests.simulator.chaos import LASTING, Chaos
from tests.simulator.evening import short_deal
from tests.simulator.network import Network
from tests.simulator.phone import SimulatedPhone
from tests.simulator.witness import Witness

SETTLES_WITHIN = 30


class PhoneChaos(Chaos):
    def __init__(self, seed, rules=None):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        self.faults, self.spectators, self._busy = Counter(), [], set()
        laptops = rng.choice([1, 2, 2, 3, 3, 3, 4])
        size = rng.randint(laptops + 1, MAX_SEATS)
        plan = AutoplaySettings(pace=rng.choice([0.1, 0.2, 0.5]), start_at=size, rules=rules)
        self.players = [self._machine(f"L{n}", plan) for n in range(laptops)]
        watching = [machine for machine in self.players if rng.random() < 0.4]
        for machine in watching:
            machine.first = Sit(spectate=True, unnamed_only=True)
        carriers = watching + rng.choices(self.players, k=size - laptops)
        self.phones = [SimulatedPhone(machine, f"P{n}", plan) for n, machine in enumerate(carriers)]
        self._seated = [machine for machine in self.players if machine not in watching]
        self.witness = Witness([*self.players, *self.phones])
        for screen in self.seated:
            screen.watchers.append(self._check_votes)

    @property
    def seated(self):
        return self._seated + self.phones

    def run(self):
        """Short games end among the faults, and long ones outlast them."""
        if self.rng.random() < 0.6:
            with patch("net.host.broadcast.deal", short_deal):
                return self._run()
        return self._run()

    def _run(self):
        super().run()
        for _ in range(SETTLES_WITHIN):
            if not self._strays():
                return self
            self._try_again()
            self.network.run(1)
        raise AssertionError(f"not with their laptops: {self._strays()}")

    def _is_cut_off(self, screen, saved):
        """A phone never waits alone: it goes with its laptop, which may have moved on."""
        if screen not in self.phones or screen.scene.waiting:
            return super()._is_cut_off(screen, saved)
        laptops_games = {each.log.setup.commitment for each in screen.laptop.disk.unfinished()}
        return screen.scene.table and saved.log.setup.commitment not in laptops_games

    def _take_ways_out(self):
        super()._take_ways_out()
        # A laptop's phones can learn how their game ended only once the laptop is at the table.
        if all(map(self.witness.is_won, self.witness.games)):
            self._try_again()

    def _try_again(self):
        """Seats kept for those who left, the comer's own too, may have filled the table."""
        for screen in self.seated:
            refused = any(n.kind is ProblemKind.TABLE_FULL for n in screen.notifications(Problem))
            if refused and not (screen.scene.table or screen.scene.joining):
                screen.do(Sit())

    def _strays(self):
        def is_with_laptop(phone):
            ours, theirs = phone.scene, phone.laptop.scene
            me = theirs.table and theirs.table.member(ours.me)
            return ours.waiting or (me and me.awake and me.device.phone_of == theirs.me)

        return [phone.name for phone in self.phones if not is_with_laptop(phone)]

    def _check_votes(self, process, scene, notifications):
        if scene.setup and not scene.setup.forked_from:
            laptops = {s.name: getattr(s, "laptop", s) for s in self.seated}
            seats = zip(scene.setup.seats, scene.setup.laptops, strict=True)
            votes = {(laptops[m.name.split()[0]], voter) for m, voter in seats if not m.bot}
            assert sorted(voter for _, voter in votes) == sorted(scene.setup.roster)
            assert len(votes) == len({laptop for laptop, _ in votes}), "not one vote a laptop"

    def _strike(self):
        rng, free = self.rng, [phone for phone in self.phones if phone not in self._busy]
        if rng.random() < 0.6:
            super()._strike()
        if free and rng.random() < 0.6:
            fault = rng.choice([phone_sleeps, phone_leaves])
            self.faults[fault.__name__.replace("_", " ")] += 1
            for phone in rng.sample(free, rng.choice([1, 1, len(free)])):
                self._busy.add(phone)
                until = self.network.time + rng.choice(LASTING) * rng.uniform(0.7, 1.3)
                self.network.at(until, partial(self._mend, phone, fault(phone)))


def phone_sleeps(phone):
    phone.sleep()
    return phone.wake


def phone_leaves(phone):
    phone.leave()
    return phone.come_back
