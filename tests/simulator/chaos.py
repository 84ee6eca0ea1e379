"""One game under random faults. Everything follows from the seed, so a failure replays."""

from collections import Counter
from functools import partial

from net.api.intents import GoOnWithout, Sit
from net.api.scene import WayOut
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal
from tests.simulator.machine import Machine
from tests.simulator.network import Network, Radio
from tests.simulator.witness import Witness

PATIENCE = 90  # seconds without an event on a healthy network
LONGEST_GAME = 7200
WRITE_TIMES = [0.0002, 0.002, 0.02] * 4 + [0.3]
LASTING = [0.1, 1.5, 3, 5, 8] * 2 + [22]  # the longest outlasts the wait for a stand-in


class Chaos:
    def __init__(self, seed, rules=None):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        self.faults = Counter()
        size = rng.choice([2, 3, 3, 3, 4, 4, 5, 7])
        plan = AutoplaySettings(pace=rng.choice([0.02, 0.1, 0.2]), start_at=size, rules=rules)
        self.players = [self._machine(f"P{n}", plan) for n in range(size)]
        self.spectators = [self._machine("TV", None) for _ in range(rng.random() < 0.3)]
        self.witness = Witness(network.machines)
        self._busy = set()

    @property
    def seated(self):
        return self.players

    def run(self):
        network, rng = self.network, self.rng
        for machine in self.players:
            network.at(rng.uniform(0, 0.3), machine.restart)
        for machine in self.spectators:
            machine.start(Sit(spectate=True))
        dealing = network.run(60, lambda: any(screen.disk.files for screen in self.seated))
        assert dealing, "no deal on a healthy network"
        # Some faults strike during the deal itself.
        network.run(rng.choice([0, 0.003, 0.5, 1]))
        for _ in range(rng.randint(1, 8)):
            self._strike()
            network.run(rng.expovariate(1 / rng.choice([0.05, 1, 2])))
        network.run(30, lambda: not self._busy)
        shown, since = 0, network.time
        for _ in range(LONGEST_GAME):
            if self._is_over():
                return self
            network.run(1)
            self._take_ways_out()
            if (events := sum(map(len, self.witness.games.values()))) > shown:
                shown, since = events, network.time
            assert network.time - since < PATIENCE, "the game is stuck on a healthy network"
        raise AssertionError("the game never ends")

    def _machine(self, name, plan):
        rng = self.rng
        delays = (rng.choice([0.001, 0.005, 0.03]) for _ in range(3))
        machine = Machine(self.network, name, Radio(*delays), plan, rng.uniform(-1e-4, 1e-4))
        machine.write_time = rng.choice(WRITE_TIMES)
        machine.allows = lambda intent: not (isinstance(intent, Deal) and self.witness.games)
        return machine

    def _is_over(self):
        """Every game that anyone holds has been won, and all who could hear of it have."""
        witness = self.witness
        if not witness.games:
            return False
        won = {witness.setups[game].commitment for game in witness.games if witness.is_won(game)}
        shown = {setup.commitment for setup in witness.setups.values()}
        tables = [machine.scene.table for machine in self.seated]
        for machine in self.seated:
            for saved in machine.disk.unfinished():
                known = any(t and saved.log.end_among(t.game_ends) for t in tables)
                stuck = self._is_cut_off(machine, saved) and saved.log.setup.commitment in won
                if saved.log.setup.commitment in shown and (known or not stuck):
                    return False
        assert won, "the game was given up before anyone had won"
        return True

    def _is_cut_off(self, screen, saved):
        """Whether nobody is left to play this saved game with."""
        return screen.scene.waiting

    def _take_ways_out(self):
        """Only after a fork, or a deal that never finished, may a healthy table lack a quorum."""
        if self.faults["go on"]:
            self._go_on()
        for machine in self.seated:
            if machine.scene.waiting and not self.witness.games:
                machine.do(GoOnWithout())

    def _go_on(self):
        for machine in self.seated:
            waiting = machine.process and not machine.asleep and machine.scene.waiting
            if waiting and waiting.way_out in (WayOut.GO_ON, WayOut.AGREE):
                machine.do(GoOnWithout())
                self.faults["go on"] += 1

    def _strike(self):
        rng = self.rng
        free = [machine for machine in self.players if machine not in self._busy]
        hosts = [machine for machine in free if machine.hosts]
        if rng.random() < 0.15:
            self._go_on()
        if not free:
            return
        victims = [rng.choice(hosts if hosts and rng.random() < 0.6 else free)]
        fault = rng.choice(FAULTS)
        if rng.random() < 0.25:
            victims = rng.sample(free, rng.randint(1, len(free)))
        self.faults[fault.__name__.replace("_", " ")] += 1
        lasts = rng.choice(LASTING) * rng.uniform(0.7, 1.3)
        for victim in victims:
            self._busy.add(victim)
            self.network.at(self.network.time + lasts, partial(self._mend, victim, fault(victim)))

    def _mend(self, machine, mend):
        mend()
        self._busy.discard(machine)


# Each fault strikes a machine, and returns what mends it.


def crash(machine):
    machine.kill()
    return machine.restart


def quit_on_purpose(machine):
    machine.quit()
    return machine.restart


def flat_battery(machine):
    machine.lose_power()
    return machine.restart


def closed_lid(machine):
    machine.close_lid()
    return partial(machine.open_lid, clock_stops=machine.network.rng.random() < 0.5)


def clock_jump(machine):
    machine.offset += machine.network.rng.choice([0.05, 1, 100])
    return lambda: None


def slow_disk(machine):
    before, machine.write_time = machine.write_time, 1.2
    return partial(setattr, machine, "write_time", before)


def new_address(machine):
    machine.move(f"10.0.{machine.network.rng.randrange(1, 250)}.{machine.address.split('.')[3]}")
    return lambda: None


def _radio_fault(machine, **changes):
    before = {name: getattr(machine.radio, name) for name in changes}
    vars(machine.radio).update(changes)
    return partial(vars(machine.radio).update, before)


def split(machine):
    return _radio_fault(machine, island=1)


def one_way_link(machine):
    return _radio_fault(machine, **{machine.network.rng.choice(["sends", "hears"]): False})


def firewall(machine):
    return _radio_fault(machine, firewall=True)


def delay(machine):
    return _radio_fault(machine, jitter=0.3, loss=0.1)


FAULTS = [
    *(crash, quit_on_purpose, flat_battery, closed_lid, clock_jump, new_address),
    *(split, split, one_way_link, delay, firewall, slow_disk),
]
