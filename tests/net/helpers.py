"""What the tests of several folders ask of a simulated table."""

from engine.view import seen_by
from net.api.intents import Sit
from net.api.scene import ActionDenied, Problem
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from tests.simulator.tables import Party

WATCH = Sit(spectate=True)


def seats(machine):
    return [member.name for member in machine.scene.table.seats]


def seen(machine, kind):
    return [event for event in machine.events if isinstance(event, kind)]


def denials(machine):
    return [item.reason for item in machine.notifications(ActionDenied)]


def sent_home(machine):
    return [item.kind for item in machine.notifications(Problem) if item.sent_home]


def playing(size, seed=0, **options):
    party = Party(size, autoplay=AutoplaySettings(pace=0.3, start_at=size), seed=seed, **options)
    party.until(lambda: all(len(machine.events) > 4 for machine in party))
    for machine in party:
        machine.allows = lambda intent: not isinstance(intent, ask.Deal)
    return party


def under_way(machines, old_host=None):
    scenes = [machine.scene for machine in machines]
    return all(
        s.view and s.table.host != old_host and not (s.reconnecting or s.waiting) for s in scenes
    )


def together(*screens):
    tables = [screen.scene.table for screen in screens]
    settled = all(tables) and not any(screen.scene.reconnecting for screen in screens)
    return settled and len({(table.id, table.host) for table in tables}) == 1


def assert_one_ending(party, machines):
    party.until(lambda: all(machine.wins for machine in machines))
    assert len({tuple(seen_by(event, None) for event in m.events) for m in machines}) == 1


def split(*machines, island=1):
    for machine in machines:
        machine.radio.island = island


def assert_the_game_goes_on(party):
    ana, ben, _ = party
    before = len(ben.events)
    party.take_turn(ana)
    party.until(lambda: len(ben.events) > before, 1)
