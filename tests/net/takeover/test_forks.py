import pytest

from engine.events import Played
from engine.view import seen_by
from net.api.intents import GoOnWithout
from net.api.scene import Waiting, WayOut
from tests.net.helpers import assert_one_ending, playing, seen, split, under_way
from tests.simulator.chaos import LONGEST_GAME
from tests.simulator.tables import Party


def test_a_former_host_may_go_on_alone_and_the_others_join_its_fork():
    party = playing(3)
    ana, ben, zoe = party
    parent = ana.scene.setup.id
    ben.close_lid()
    zoe.kill()
    party.until(lambda: ana.scene.waiting)
    party.do(ana, GoOnWithout())
    party.until(lambda: under_way([ana]) and ana.scene.setup.forked_from == (parent,), 1)
    ben.open_lid()
    party.until(lambda: under_way([ben]) and ben.scene.setup.id == ana.scene.setup.id, 10)
    assert ben.scene.view.seat == 1
    assert_one_ending(party, [ana, ben])


def test_two_guests_may_go_on_if_both_choose_it_and_live_games_never_merge():
    party = Party(4).deal()
    ana, ben, zoe, dan = party
    hand = zoe.scene.view.hand
    split(zoe, dan)
    party.wait(5)
    party.do(zoe, GoOnWithout())
    party.wait(3)
    assert zoe.scene.waiting.way_out is WayOut.AGREED
    party.do(dan, GoOnWithout())
    party.until(lambda: under_way([zoe, dan]), 3)
    split(zoe, dan, island=0)
    party.wait(1)
    assert zoe.scene.view.hand[:6] == hand
    party.wait(10)
    assert zoe.scene.setup.id == dan.scene.setup.id != ana.scene.setup.id == ben.scene.setup.id


def test_going_on_keeps_the_newest_moves_even_if_the_seed_is_with_an_older_list():
    party = playing(5)
    ana, ben, *others = party
    ana.kill()
    party.until(lambda: len(ben.events) > 12)
    guest = next(machine for machine in (ben, *others) if not machine.hosts)
    shown = [seen_by(event, None) for event in guest.events]
    for machine in (ben, *others):
        machine.lose_power()
    ana.restart()
    guest.restart()
    party.until(lambda: ana.scene.waiting, 5)
    party.do(ana, GoOnWithout())
    party.until(lambda: under_way([ana, guest]), 3)
    assert [seen_by(event, None) for event in ana.events][: len(shown)] == shown


@pytest.mark.parametrize("fork_is_won", [False, True])
def test_a_fork_does_not_swallow_the_game_that_went_on_with_a_quorum(fork_is_won):
    party = Party(5).deal()
    ana, *others = party
    parent = ana.scene.setup.id
    split(ana)
    party.until(lambda: ana.scene.waiting and under_way(others, ana.scene.me))
    party.do(ana, GoOnWithout())
    party.until(lambda: others[0].scene.view.turns)  # the stand-in opens
    for _ in range(3):
        for machine in (m for m in others if m.scene.view.my_turn):
            party.take_turn(machine)
        party.wait(5)
    while fork_is_won and not ana.wins:
        assert party.network.time < LONGEST_GAME, "the fork never ends"
        party.take_turn(ana)
        party.wait(2)
    split(ana, island=0)
    others.sort(key=lambda machine: machine.hosts)
    others.pop().kill()
    others[0].close_lid()
    party.wait(8)
    others[0].open_lid()
    party.until(lambda: under_way(others), 5)
    assert {machine.scene.setup.id for machine in others} == {parent}


def test_a_lone_guest_who_chose_a_new_deal_can_still_go_back_to_the_game():
    party = Party(2).deal()
    ben = party.players[1]
    view = ben.scene.view
    split(ben)
    party.until(lambda: ben.scene.waiting)
    party.do(ben, GoOnWithout())
    split(ben, island=0)
    party.until(lambda: ben.scene.view == view and under_way([ben]), 5)


def test_a_lone_guest_is_offered_a_new_deal():
    party = Party(2).deal()
    ana, ben = party
    before = ben.scene.setup.commitment
    ana.kill()
    party.wait(2)
    assert ben.scene.waiting == Waiting(("Ana",), WayOut.NEW_DEAL)
    party.do(ben, GoOnWithout())
    party.until(lambda: under_way([ben]) and ben.scene.setup.commitment != before, 10)


def test_tomorrow_those_who_are_back_may_go_on_without_the_rest():
    party = Party(3).deal()
    _, ben, zoe = party
    for machine in party:
        machine.kill()
    ben.restart()
    zoe.restart()
    party.until(lambda: zoe.scene.waiting and zoe.scene.view, 5)
    party.do(zoe, GoOnWithout())
    party.until(lambda: seen(ben, Played), 5)


def test_going_on_never_turns_into_a_new_deal_that_was_not_offered():
    party = Party(2).deal()
    ana, ben = party
    ana.kill()
    party.until(lambda: ben.scene.waiting)
    ben.process.peer.session.go_on(WayOut.AGREE, by=ben.scene.me)
    party.wait(5)
    assert ben.scene.waiting == Waiting(("Ana",), WayOut.NEW_DEAL)
