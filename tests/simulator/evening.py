"""People who press Enter on one Wi-Fi end up together, whatever happened before.

They deal any game, step away, stop it, leave, go on without each other and restart, among random
faults. Then the network
heals, nobody deals again, and each presses only the key that their screen offers by default.
"""

from collections import Counter
from unittest.mock import patch

from msgspec.structs import replace

import engine.rules
from engine.events import Won
from engine.game import Rules
from net.api.intents import GoOnWithout, JoinThem, Leave, Resume, Sit
from net.api.scene import Changed, GameEvents, Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal, SetOption, StepAway, StopGame
from net.model.changes import TableChange
from net.model.shares import commitment_to
from net.model.table import Phase
from net.peer.states import Hosting
from tests.simulator.chaos import FAULTS, WRITE_TIMES
from tests.simulator.machine import Machine
from tests.simulator.network import Network, Radio
from tests.simulator.witness import Witness

TOGETHER_WITHIN = 20  # seconds with no game running
STAYS_TOGETHER = 3
LONGEST_GAME = 1800
HAND = 2  # short games leave more of a run for what comes between them


class Apart(AssertionError):
    pass


class PulledOut(AssertionError):
    pass


def default_key(scene):
    """What Enter does, at home or while a game waits. In a lobby it would deal."""
    if scene.table:
        return JoinThem() if scene.waiting and scene.elsewhere else None
    if scene.joining:
        return None
    if scene.listings:
        return Sit(table_id=scene.listings[0].id)
    return Resume(scene.unfinished[0].game) if scene.unfinished else Sit()


def is_playing(scene):
    return bool(scene.table and scene.table.phase is Phase.PLAYING and not scene.waiting)


def short_deal(seed, seats, first, rules):
    game, (dealt,) = engine.rules.deal(seed, seats, first, rules)
    hands = tuple(hand[:HAND] for hand in game.hands)
    pile = (*game.pile, *(card for hand in game.hands for card in hand[HAND:]))
    return replace(game, hands=hands, pile=pile), (replace(dealt, hands=hands),)


class Evening:
    def __init__(self, seed):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        self.faults = Counter()
        self.players = [self._machine(f"P{n}") for n in range(rng.choice([2, 2, 3, 3, 4, 5, 7]))]
        self.witness = Witness(network.machines)
        self.stopped = set()  # commitments
        self._busy = set()
        self._games = {}  # the commitment of the game that each process is showing

    def run(self):
        with patch("net.host.broadcast.deal", short_deal):
            for machine in self.players:
                machine.start(Sit())
            self.network.run(self.rng.choice([0.5, 1.5]))
            self.deal()
            for _ in range(self.rng.randint(2, 10)):
                self.network.run(self.rng.expovariate(1 / self.rng.choice([0.1, 1, 3])))
                self._strike()
            self.network.run(30, lambda: not self._busy)
            self._gather()
        return self

    # What people do.

    def deal(self):
        for machine in self._some():
            machine.process.peer.do(SetOption("rules", self.rng.choice(list(Rules))))
            machine.process.peer.do(Deal(0))

    def stop(self):
        for machine in self._some():
            machine.do(StopGame())

    def step_away(self):
        for machine in self._some(0.3):
            machine.do(StepAway(self.rng.random() < 0.6))

    def leave(self):
        for machine in self._some(0.3):
            self._choose(machine, Leave())

    def go_on(self):
        """Once the screen has had time to offer it."""
        self.network.run(self.rng.choice([0, 3.5]))
        for machine in self._some():
            if machine.scene.waiting:
                self._choose(machine, GoOnWithout())

    def join_them(self):
        for machine in self._some():
            if machine.scene.elsewhere:
                self._choose(machine, JoinThem())

    def press_enter(self):
        for machine in self._some():
            self._choose(machine, default_key(machine.scene))

    def finish(self):
        """Long enough for some games to end."""
        self.network.run(10, lambda: not any(is_playing(m.scene) for m in self._some(1)))

    def go_to_bed(self):
        for machine in self._some(1):
            machine.quit()
            if self.rng.random() < 0.5:
                machine.move(f"10.1.{self.rng.randrange(250)}.{machine.address.split('.')[3]}")
            self._busy.add(machine)
            self._mend_after(self.rng.uniform(0.1, 2), machine, machine.start)

    def _machine(self, name):
        rng = self.rng
        delays = (rng.choice([0.001, 0.005, 0.03]) for _ in range(3))
        plan = AutoplaySettings(pace=rng.choice([0.1, 0.5]), reaction=0.2)
        machine = Machine(self.network, name, Radio(*delays), plan, rng.uniform(-1e-4, 1e-4))
        machine.attended, machine.write_time = True, rng.choice(WRITE_TIMES)
        machine.allows = lambda intent: not isinstance(intent, Deal)
        machine.restart = machine.start  # at the home screen
        machine.watchers.append(self._check_nobody_is_pulled_out)
        return machine

    def _some(self, share=0.7):
        awake = (machine for machine in self.players if machine.process and not machine.asleep)
        return [m for m in awake if share < 1 or m not in self._busy if self.rng.random() < share]

    def _choose(self, machine, intent):
        if intent:
            self._games.pop(machine.process, None)
            machine.do(intent)

    def _strike(self):
        rng, free = self.rng, [machine for machine in self.players if machine not in self._busy]
        if not free or rng.random() < 0.55:
            usual = [self.deal, self.leave, self.go_on, self.press_enter]
            rare = [self.join_them, self.finish, self.go_to_bed, self.stop, self.step_away]
            deed = rng.choice([*usual, *usual, *rare])
            self.faults[deed.__name__.replace("_", " ")] += 1
            deed()
            return
        fault, lasts = rng.choice(FAULTS), rng.choice([0.1, 3, 5, 12]) * rng.uniform(0.7, 1.3)
        self.faults[fault.__name__.replace("_", " ")] += 1
        for victim in rng.sample(free, rng.choice([1, rng.randint(1, len(free))])):
            self._busy.add(victim)
            self._mend_after(lasts, victim, fault(victim))

    def _mend_after(self, seconds, machine, mend):
        def then():
            mend()
            self._busy.discard(machine)

        self.network.at(self.network.time + seconds, then)

    def _gather(self):
        network, start = self.network, self.network.time
        idle_since, together_since = start, None
        while together_since is None or network.time - together_since < STAYS_TOGETHER:
            for machine in self._some(0.5):
                self._choose(machine, default_key(machine.scene))
            network.run(0.5)
            together_since = (together_since or network.time) if self._in_one_lobby() else None
            if any(is_playing(m.scene) and not m.scene.reconnecting for m in self.players):
                idle_since = network.time
            if not together_since and network.time - idle_since > TOGETHER_WITHIN:
                raise Apart("; ".join(map(_whereabouts, self.players)))
            assert network.time - start < LONGEST_GAME, "a game never ends"

    def _in_one_lobby(self):
        scenes = [machine.scene for machine in self.players]
        if not all(s.table and s.table.phase is not Phase.PLAYING for s in scenes):
            return False
        everyone = {scene.me for scene in scenes}
        return len({(scene.table.id, scene.table.host) for scene in scenes}) == 1 and all(
            {member.id for member in s.table.people} == everyone and not s.reconnecting
            for s in scenes
        )

    def _check_nobody_is_pulled_out(self, process, scene, notifications):
        """A seat in a game is left only by a key, by its end, or for one that never began."""
        session, before = process.peer.session, self._games.pop(process, None)
        if session and isinstance(session.state, Hosting):
            wins = session.state.host.members.table.game_ends
            self.stopped |= {commitment_to(win.seed) for win in wins if win.stopped}
        game = session and session.context.game
        if game and scene.view and scene.setup.commitment == game.setup.commitment:
            self._games[process] = game.setup.commitment
        if before is None or before in self.stopped or (game and game.setup.commitment == before):
            return
        setups = self.witness.setups
        won = any(s.commitment == before and self.witness.is_won(id) for id, s in setups.items())
        told = any(
            isinstance(n, Problem) and n.kind is ProblemKind.GAME_ENDED for n in notifications
        )
        ended = session and session.context.log and session.context.log.ending
        stopped = any(
            isinstance(n, Changed) and n.kind is TableChange.STOPPED for n in notifications
        )
        if not (ended or (won and told) or stopped or any(map(_is_a_win, notifications))):
            raise PulledOut(f"{process.machine.name}, with {notifications}")


def _is_a_win(item):
    return isinstance(item, GameEvents) and isinstance(item.events[-1], Won)


def _whereabouts(machine):
    scene = machine.scene
    if scene.table is None:
        return f"{machine.name} is {'on the way' if scene.joining else 'at home'}"
    people = [member.name for member in scene.table.people]
    state = scene.waiting or ("reconnecting" if scene.reconnecting else scene.table.phase)
    return f"{machine.name} is at {scene.table.id[:4]} with {people}: {state}"
