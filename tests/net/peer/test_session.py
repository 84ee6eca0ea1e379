from collections import defaultdict
from typing import get_args

import pytest

from engine.moves import Draw
from net.api.intents import GoOnWithout, Leave, Sit
from net.api.scene import ProblemKind
from net.model import actions as ask
from net.model.log import Appended, LogEntry
from net.peer import states
from net.peer.session import MERGE_WAIT, Session
from net.peer.states import Electing, Ended, Following, Hosting, Rejoining, Seeking
from net.wire.messages import CloseReason, MergeInto
from tests.net.helpers import WATCH, sent_home, split, under_way
from tests.simulator.tables import Party


@pytest.fixture
def path(monkeypatch):
    """The states that a laptop has entered since the last look."""
    entered, enter = defaultdict(list), Session._enter

    def spy(session, state):
        enter(session, state)
        entered[session.context.io.machine].append(type(state))

    monkeypatch.setattr(Session, "_enter", spy)
    return lambda machine: entered.pop(machine, [])


def state(machine):
    return machine.process.peer.session.state


def connection_to(guest, host):
    return state(host).host.members.guests[guest.scene.me].connection


def test_every_state_can_be_reached_and_can_end():
    kinds = set(get_args(states.State))
    assert set(states.TRANSITIONS) == kinds == set().union(*states.TRANSITIONS.values())
    assert all(Ended in following for following in states.TRANSITIONS.values())


def test_the_first_to_sit_hosts_and_the_next_follows(path):
    ana, ben = Party(2)
    assert (path(ana), path(ben)) == ([Hosting], [Following])


def test_losing_the_host_between_games_needs_no_election(path):
    party = Party(3)
    ana, *others = party
    ana.kill()
    party.wait(2)
    lower, higher = sorted(others, key=lambda machine: machine.scene.me)
    assert path(lower) == [Following, Seeking, Hosting]
    assert path(higher) == [Following, Seeking, Following]


def test_losing_the_host_in_a_game_makes_players_elect_and_a_spectator_seek(path):
    party = Party(3).deal()
    ana, *others = party
    tv, old_host = party.arrive("TV", WATCH), ana.scene.me
    ana.kill()
    party.until(lambda: under_way([*others, tv], old_host))
    loser, winner = sorted(others, key=lambda machine: machine.hosts)
    assert path(winner) == [Following, Electing, Hosting]
    assert path(loser) == [Following, Electing, Following]
    assert path(tv) == [Following, Seeking, Following]


def test_a_resumed_game_starts_with_no_host(path):
    party = Party(3).deal()
    ben = party.players[1]
    ben.kill()
    ben.restart()
    party.until(lambda: under_way([ben]))
    assert path(ben) == [Following, Electing, Following]


def test_a_host_that_was_cut_off_follows_its_successor(path):
    party = Party(3).deal()
    ana, *others = party
    split(ana)
    party.until(lambda: under_way(others, ana.scene.me))
    split(ana, island=0)
    party.until(lambda: under_way(party, ana.scene.me))
    assert path(ana) == [Hosting, Following]


def test_a_guest_that_proves_a_higher_term_unseats_the_host(path):
    party = Party(3).deal()
    ana, ben, _ = party
    ben.process.peer.session.context.game.term += 1
    connection_to(ben, ana).drop(CloseReason.LOST)
    party.until(lambda: not ana.hosts, 5)
    assert path(ana) == [Hosting, Electing]


def test_a_host_that_goes_on_alone_hosts_the_fork(path):
    party = Party(3).deal()
    ana = party.players[0]
    split(ana)
    party.until(lambda: ana.scene.waiting)
    party.do(ana, GoOnWithout())
    assert path(ana) == [Hosting, Hosting]


def test_a_host_that_stands_up_to_watch_seeks_another(path):
    party = Party(2)
    ana = party.players[0]
    party.do(ana, ask.WantSeat(False))
    party.wait(3)
    assert path(ana) == [Hosting, Seeking, Following]


def test_a_deal_that_never_finished_is_given_up(path):
    party = Party(3)
    ana, _, zoe = party
    zoe.close_lid()
    party.do(ana, ask.Deal(0))
    ana.kill()
    ana.restart()
    party.wait(0.01)
    assert path(ana)[:3] == [Hosting, Electing, Seeking]


def test_a_merge_into_a_table_that_never_answers_is_forgotten():
    party = Party(2)
    ana, ben = party
    merge = MergeInto("0" * 16, ana.contact)
    connection_to(ben, ana).send(merge)
    ana.kill()
    party.wait(MERGE_WAIT - 0.5)
    assert state(ben) == Seeking(merge)
    party.wait(1)
    assert ben.hosts


def test_a_seat_that_cannot_be_claimed_is_left_for_a_newcomers_place(path):
    party = Party(2)
    ana, ben = party
    before = ben.scene.me
    connection_to(ben, ana).drop(CloseReason.NO_SHARE)
    party.wait(2)
    assert path(ben) == [Following, Rejoining, Ended, Following]
    assert ben.scene.me != before and ben.scene.table.id == ana.scene.table.id


def test_a_removal_ends_the_session_with_its_reason():
    party = Party(1)
    tv = party.arrive("TV", WATCH)
    session = tv.process.peer.session
    party.do(party.players[0], ask.Remove(tv.scene.me))
    assert isinstance(session.state, Ended) and sent_home(tv) == [ProblemKind.REMOVED]


def test_a_saved_game_with_an_illegal_move_ends_the_session_of_its_host(path):
    party = Party(1).deal()
    (ana,) = party
    ana.kill()
    (records,) = ana.disk.files.values()
    records.append(Appended(0, (LogEntry(1, Draw(2)),)))
    ana.restart()
    party.wait(2)
    assert path(ana)[:3] == [Hosting, Electing, Ended]
    assert sent_home(ana) == [ProblemKind.CORRUPT_SAVE]


def test_an_ended_session_cannot_host_again():
    party = Party(0)
    ana = party.arrive("Ana", Sit())
    session = ana.process.peer.session
    party.do(ana, Leave())
    with pytest.raises(RuntimeError, match="from Ended to Hosting"):
        session.open_table(None)
