from engine.events import Dealt
from net.api.scene import Problem, ProblemKind
from net.model import actions as ask
from net.model.table import Phase
from tests.net.helpers import under_way
from tests.simulator.tables import Party


def test_hands_appear_only_once_every_seated_laptop_holds_its_share():
    party = Party(3)
    ana, ben, zoe = party
    zoe.close_lid()
    party.do(ana, ask.Deal(0))
    party.wait(4)
    for machine in (ana, ben):
        assert not any(isinstance(event, Dealt) for event in machine.events)
        assert [item.kind for item in machine.notifications(Problem)] == [ProblemKind.DEAL_FAILED]
        assert (machine.scene.table.phase, machine.disk.files) == (Phase.LOBBY, {})


def test_a_share_that_is_still_on_its_way_is_not_taken_for_a_failed_deal():
    party = Party(3)
    ana, ben, zoe = party
    arrival = party.network.arrival
    party.network.arrival = lambda a, b: arrival(a, b) + 0.5 * ((a, b) == (ana, zoe))
    party.do(ana, ask.Deal(0))
    ana.radio.firewall = True
    ben.lose_power()
    ben.restart()
    party.wait(0.4)
    ana.radio.firewall = False
    party.until(lambda: under_way(party), 10)
    assert (ben.scene.view.seat, ben.notifications(Problem)) == (1, [])


def test_a_deal_that_most_give_up_before_any_hand_is_shown_is_taken_back():
    party = Party(5)
    ana, *guests = party
    ana.write_time = 0.3
    party.do(ana, ask.Deal(0))
    party.until(lambda: ana.process.peer.session.context.game.entries, 2)
    for guest in guests:
        guest.write_time = 0.5
    party.until(lambda: guests[-1].process.peer.session.context.game.entries, 2)
    for guest in guests[1:]:  # as after electing one of themselves, who had no entry
        session = guest.process.peer.session
        session._disconnect()
        session._set_game_aside(session.context.table, ProblemKind.DEAL_FAILED)
    party.wait(1)

    def in_one_lobby():
        tables = [machine.scene.table for machine in party]
        return all(t and t.phase is Phase.LOBBY and len(t.people) == 5 for t in tables)

    party.until(in_one_lobby, 10)
