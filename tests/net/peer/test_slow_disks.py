import pytest

from net.api.intents import Leave, Resume, Sit
from net.api.scene import Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from net.model.log import GameLog
from net.model.member import Presence
from net.wire.frames import FrameDecoder
from net.wire.messages import AppendAck, AppendEntries, Handover, Vote
from tests.net.helpers import assert_one_ending, under_way
from tests.simulator.tables import Party

SLOW = 1.2


def on_disk(machine):
    (records,) = machine.disk.files.values()
    return GameLog(records[0], records[1:])


def check_promises(party):
    """Fail the moment that a laptop sends what its disk does not hold. Returns the kinds seen."""
    kinds = set()

    def sent(source, target, data):
        for message in FrameDecoder().feed(data):
            match message:
                case AppendAck(length=length):
                    assert len(on_disk(source).entries) >= length
                case Vote(term=term) | Handover(term=term):
                    assert on_disk(source).term >= term and on_disk(source).vote
                case AppendEntries(start=0):
                    assert on_disk(source).entries
            kinds.add(type(message))

    party.network.on_send = sent
    return kinds


@pytest.mark.parametrize(("size", "slow"), [(2, [0]), (2, [1]), (3, [0]), (3, [2]), (3, [0, 1, 2])])
def test_a_table_plays_on_with_slow_disks_and_nothing_is_acknowledged_unwritten(size, slow):
    party = Party(size, autoplay=AutoplaySettings(pace=0.05, start_at=size, games=1))
    for seat in slow:
        party.players[seat].write_time = SLOW
    kinds, presences = check_promises(party), set()
    party.players[0].watchers.append(
        lambda _, scene, notifications: (
            presences.update(m.presence for m in scene.table.seats) if scene.table else None
        )
    )
    assert_one_ending(party, party.players)
    party.wait(3 * SLOW)  # however many moves were made meanwhile
    assert all(on_disk(machine).ending and not machine.notifications(Problem) for machine in party)
    assert AppendAck in kinds and Presence.DROPPED not in presences


def test_a_move_is_not_shown_on_the_strength_of_a_write_that_has_not_ended():
    party = Party(2).deal()
    ana, ben = party
    ana.write_time = SLOW
    party.take_turn(ana)
    assert party.until(lambda: len(ben.events) > 1) == pytest.approx(SLOW, abs=0.05)


@pytest.mark.parametrize("slow", [[1], [2], [1, 2]])
def test_an_election_waits_for_a_slow_vote_and_needs_one_term(slow):
    party = Party(3).deal()
    ana, *others = party
    for seat in slow:
        party.players[seat].write_time = SLOW
    kinds, old_host = check_promises(party), ana.scene.me
    ana.kill()
    assert party.until(lambda: under_way(others, old_host), 4 * SLOW) > SLOW
    assert Vote in kinds and [on_disk(machine).term for machine in others] == [2, 2]


def test_a_host_who_leaves_hands_over_once_its_vote_is_written():
    party = Party(2).deal()
    ana, ben = party
    ana.write_time, kinds, old_host = SLOW, check_promises(party), ana.scene.me
    party.do(ana, Leave())
    party.until(lambda: under_way([ben], old_host), 2 * SLOW)
    assert Handover in kinds


@pytest.mark.parametrize("by_the_list", [False, True])
def test_someone_who_leaves_and_is_back_before_the_disk_is_done_gets_their_seat(by_the_list):
    party = Party(3).deal()
    ben = party.players[1]
    view, (game,), ben.write_time = ben.scene.view, ben.disk.files, SLOW
    party.do(ben, Leave(), Sit() if by_the_list else Resume(game))
    party.until(lambda: ben.scene.view == view, 2 * SLOW)


@pytest.mark.parametrize("seat", [0, 2])
def test_a_disk_that_hangs_fails_the_deal_and_its_player_is_named(seat):
    party = Party(3)
    party.players[seat].write_time = 1000
    party.do(party.players[0], ask.Deal(0))
    party.wait(11)
    failed = Problem(ProblemKind.DEAL_FAILED, by=(party.players[seat].name,))
    assert [machine.notifications(Problem) for machine in party] == [[failed]] * 3
