"""Watches every screen, and fails the moment that a promise is broken."""

from collections import Counter

from engine.cards import DECK
from engine.events import Dealt, Drew, Played, Reshuffled, Won
from engine.rules import SEATS_FOR_TWO_DECKS
from engine.view import seen_by
from net.api.scene import GameEvents


class Disagreement(AssertionError):
    pass


class _Screen:
    def __init__(self, setup, seat):
        self.setup, self.seat = setup, seat
        self.events, self.checked = [], {}
        self.hand, self.counts, self.pot = Counter(), [], 0

    def add(self, event):
        self.events.append(seen_by(event, None))
        match event:
            case Dealt(_, hands):
                self.counts = [len(hand) for hand in hands]
                self.hand = Counter(card for hand in hands for card in hand if card)
            case Played(seat, card):
                self.counts[seat] -= 1
                self.pot += 1
                self.hand[card] -= seat == self.seat
            case Drew(seat, cards):
                self.counts[seat] += len(cards)
                self.hand.update(filter(None, cards))
            case Reshuffled():
                self.pot = 1


class Witness:
    def __init__(self, machines):
        self.games = {}  # every public event that any screen has shown, by game id
        self.setups = {}
        self._screens, self._sessions = {}, {}
        for machine in machines:
            self.watch(machine)

    def watch(self, machine):
        machine.watchers.append(self.see)

    def is_won(self, game):
        return isinstance(self.games[game][-1], Won)

    def see(self, process, scene, notifications):
        before = self._screens.get(process)
        for item in notifications:
            if isinstance(item, GameEvents):
                self._compare(process, scene, item)
        session = process.context
        # A new session's very first scene may already come with a deal.
        moved = session is not self._sessions.get(process) and self._screens.get(process) is before
        self._sessions[process] = session
        # Whoever has been home is a newcomer.
        if moved or not (scene.table or scene.joining):
            self._screens.pop(process, None)
        screen, view = self._screens.get(process), scene.view
        if screen and view and scene.setup.commitment != screen.setup.commitment:
            screen = self._screens[process] = None  # a newcomer is shown a result with no events
        if screen and view and scene.setup.id == screen.setup.id:
            decks = 2 if len(view.counts) >= SEATS_FOR_TWO_DECKS else 1
            assert list(view.counts) == screen.counts, "the counts do not follow from the events"
            assert Counter(view.hand) == +screen.hand, "the hand does not follow from the events"
            assert sum(view.counts) + view.pile + screen.pot == decks * len(DECK), "a card is lost"

    def _compare(self, process, scene, happened):
        setup, screen = happened.setup, self._screens.get(process)
        if isinstance(happened.events[0], Dealt):
            if screen and screen.setup.id == setup.id:
                raise Disagreement(f"{process.owner.name} was shown game {setup.id} afresh")
            screen = self._screens[process] = _Screen(setup, setup.seat_of(scene.me))
        screen.setup = self.setups[setup.id] = setup
        for event in happened.events:
            screen.add(event)
        truth, start = self.games.setdefault(setup.id, []), screen.checked.get(setup.id, 0)
        for index, event in enumerate(screen.events[start:], start):
            if index == len(truth):
                truth.append(event)
            elif truth[index] != event:
                raise Disagreement(f"{process.owner.name} shows {event}, not {truth[index]}")
        screen.checked[setup.id] = len(screen.events)
