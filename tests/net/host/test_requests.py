"""A request to stop the game or to remove a player never waits for an answer that cannot come."""

import pytest
from msgspec.structs import replace

from net.api.intents import Leave
from net.api.scene import IDLE, Changed
from net.host.requests import ANSWER_WAIT
from net.model.actions import (
    Decline,
    HandToBot,
    React,
    Reaction,
    Remove,
    SetChild,
    StepAway,
    StopGame,
)
from net.model.changes import TableChange
from net.model.table import Phase
from tests.net.helpers import split
from tests.simulator.tables import Party


def is_stopped(party):
    party.wait(0.5)
    return party.players[0].scene.table.phase is Phase.LOBBY


def last_change(machine):
    return machine.notifications(Changed)[-1]


@pytest.fixture
def parent_and_child():
    """It is the child's turn."""
    dad, kim = party = Party(2)
    party.do(dad, SetChild(kim.scene.me, True))
    return party.deal()


def test_after_30_seconds_a_bot_may_play_for_a_child_who_gets_the_seat_back(parent_and_child):
    dad, kim = party = parent_and_child
    party.wait(IDLE + 1)
    party.do(dad, HandToBot(kim.scene.me))
    party.until(lambda: dad.scene.view.turns, 5)
    party.do(kim, StepAway(False))
    assert dad.scene.table.member(kim.scene.me).attentive


def test_the_only_adult_stops_the_game_or_removes_a_child_alone(parent_and_child):
    dad, kim = party = parent_and_child
    party.do(dad, StopGame())
    assert is_stopped(party)
    party.do(dad, Remove(kim.scene.me))
    assert len(dad.scene.table.people) == 1


def test_a_child_cannot_stop_the_game_alone(parent_and_child):
    parent_and_child.do(parent_and_child.players[1], StopGame())
    assert not is_stopped(parent_and_child)


def test_a_program_is_not_asked():
    party = Party(1)
    bot = party.arrive("Bot")
    party.do(bot, Leave(), replace(bot.profile, is_a_program=True), bot.first)
    party.wait(1)
    party.deal().do(party.players[0], StopGame())
    assert len(bot.scene.table.people) == 2 and is_stopped(party)


def test_someone_who_has_kept_the_table_waiting_is_not_asked():
    _ana, ben = party = Party(2).deal()
    party.wait(IDLE + 1)
    party.do(ben, StopGame())
    assert is_stopped(party)


@pytest.mark.parametrize("is_there", [False, True])
def test_silence_grants_a_request_but_playing_on_lets_it_lapse(is_there):
    ana, ben = party = Party(2).deal()
    party.do(ana, StopGame())
    if is_there:
        party.do(ben, React(Reaction.BRAVO))
    party.wait(ANSWER_WAIT - 1)
    assert not is_stopped(party)
    party.wait(1)
    assert is_stopped(party) != is_there
    assert (last_change(ana).kind is TableChange.NOBODY_AGREED) == is_there


def test_a_moment_of_bad_wifi_is_no_yes():
    ana, ben, zoe = party = Party().deal()
    party.do(zoe, StepAway(True))
    party.do(ana, StopGame())
    split(ben)
    party.wait(5)
    assert not is_stopped(party)


def test_a_request_ends_once_everyone_has_said_no_and_one_no_does_not_prevent_a_yes():
    ana, ben, zoe = party = Party().deal()
    party.do(ana, StopGame())
    party.do(ben, Decline())
    party.do(zoe, Decline())
    assert last_change(ana) == Changed(TableChange.NOBODY_AGREED, ("Ana",))
    party.do(ana, StopGame())
    party.do(ben, Decline())
    party.do(zoe, StopGame())
    assert is_stopped(party)


@pytest.mark.parametrize("asker", [0, 1], ids=["the host", "a guest"])
@pytest.mark.parametrize("to_remove", [False, True])
def test_a_request_lapses_and_says_so_when_its_asker_leaves(asker, to_remove):
    party = Party(4).deal()
    asker, (zoe, dan) = party.players[asker], party.players[2:]
    party.do(asker, Remove(dan.scene.me) if to_remove else StopGame())
    party.do(asker, Leave())
    party.wait(3)
    assert last_change(zoe) == Changed(TableChange.ASKER_LEFT, (asker.name,))
    party.wait(ANSWER_WAIT)
    assert zoe.scene.table.phase is Phase.PLAYING and dan.scene.table


@pytest.mark.parametrize("child_plays", [False, True])
def test_a_latecomer_stops_a_game_only_if_nobody_touches_anything_not_even_a_child(child_plays):
    (kim,) = party = Party(1)
    party.do(kim, SetChild(kim.scene.me, True))
    party.deal().do(party.arrive("Dan"), StopGame())
    assert not is_stopped(party)
    if child_plays:
        party.do(kim, React(Reaction.BRAVO))
    party.wait(ANSWER_WAIT)
    assert is_stopped(party) != child_plays
