import pytest

from net.api.intents import Sit
from net.api.scene import TablesMerged
from net.model import actions as ask
from net.model.actions import Denial
from tests.net.helpers import WATCH, denials, seats, split
from tests.simulator.network import Radio
from tests.simulator.tables import Party, stacked


def test_a_spectator_waits_for_a_table_follows_it_through_a_merge_and_never_hosts():
    party = Party(0)
    tv = party.arrive("TV", WATCH)
    assert tv.scene.joining
    ana = party.arrive("Ana")
    party.network.multicast = False
    ben = party.arrive("Ben")
    zoe = party.arrive("Zoé", Sit(address=(ben.address, ben.port)))
    party.network.multicast = True
    party.wait(3)
    assert seats(tv) == ["Ben", "Zoé", "Ana"]
    for machine in (ana, ben, zoe):
        machine.quit()
    party.wait(12)
    assert tv.scene.joining and not tv.hosts
    party.arrive("Dan")
    party.wait(2)
    assert seats(tv) == ["Dan"]


def test_a_host_who_stands_up_to_watch_stops_hosting():
    party = Party(2)
    ana, ben = party
    party.do(ana, ask.WantSeat(False))
    party.wait(3)
    assert ben.hosts and seats(ana) == ["Ben"]
    party.do(ben, ask.WantSeat(False))
    assert denials(ben) == [Denial.NOT_NOW]


@pytest.mark.parametrize("fault", ["kill", "quit", "lose_power"])
def test_losing_the_host_in_the_lobby_keeps_the_table_and_its_options(fault):
    party = Party(4)
    ana, *others = party
    party.do(ana, ask.SetOption("turn_timer", 20), ask.AddBot(), ask.SetOption("locked", True))
    party.network.multicast, before = False, ana.scene.table
    getattr(ana, fault)()
    party.wait(3.5)
    assert [m.scene.me for m in others if m.hosts] == [min(m.scene.me for m in others)]
    for machine in others:
        assert seats(machine) == ["Ben", "Zoé", "Dan", "Coco"]
        assert (machine.scene.table.id, machine.scene.table.options.turn_timer) == (before.id, 20)


@pytest.mark.parametrize("sleeper", [0, 1])
def test_a_lid_closed_in_a_locked_lobby_comes_back_with_no_multicast(sleeper):
    party = Party(3)
    party.do(party.players[0], ask.SetOption("locked", True))
    party.network.multicast = False
    party.players[sleeper].close_lid()
    party.wait(60)
    party.players[sleeper].open_lid()
    party.wait(10)
    assert all(sorted(seats(machine)) == ["Ana", "Ben", "Zoé"] for machine in party)


def test_a_lock_lets_a_regular_back_in_under_a_new_host():
    party = Party(3)
    ana, ben, zoe = party
    party.do(ana, ask.SetOption("locked", True))
    zoe.close_lid()
    party.wait(5)
    ana.quit()
    party.wait(1)
    zoe.open_lid()
    party.wait(6)
    assert sorted(seats(zoe)) == sorted(seats(ben)) == ["Ben", "Zoé"]


def test_a_full_lobby_has_room_for_two_who_crashed_together_and_restart_at_once():
    party = Party(7)
    crashed, address = party.players[:2], (party.players[2].address, party.players[2].port)
    for machine in crashed:
        machine.kill()
    party.wait(1)
    for machine in crashed:
        machine.start(Sit(address=address))
    party.wait(5)
    assert {len(machine.scene.table.seats) for machine in party} == {7}


@pytest.fixture
def two_tables():
    """Two pairs who could not see each other have each played a game."""
    with stacked("red tiger", "red lion", "blue zebra"):
        party = Party(2)
        party.players += [party.arrive(name, radio=Radio(island=1)) for name in ("Zoé", "Dan")]
        for host in party.players[::2]:
            party.do(host, ask.Deal(0))
            party.play(host, "red tiger")
    split(*party, island=0)
    return party


def test_two_tables_that_have_played_merge_between_games_and_everyone_keeps_their_score(two_tables):
    ana, ben, zoe, dan = two_tables
    assert two_tables.until(lambda: all(len(seats(m)) == 4 for m in two_tables), 6) >= 4
    wins = {score.name: score.wins for score in ana.scene.table.scores}
    assert [wins[machine.name] for machine in two_tables] == [1, 0, 1, 0]
    host, movers = (ana, [zoe, dan]) if ana.hosts else (zoe, [ana, ben])
    assert [machine.notifications(TablesMerged) for machine in movers] == [
        [TablesMerged(host.name)]
    ] * 2


@pytest.mark.parametrize("choice", [ask.SetOption("locked", True), ask.Deal()])
def test_a_table_that_locks_or_deals_again_is_left_alone(two_tables, choice):
    two_tables.do(two_tables.players[1], choice)
    two_tables.wait(15)
    assert [len(machine.scene.table.people) for machine in two_tables] == [2] * 4


def test_latecomers_left_alone_at_a_dead_game_open_a_table_of_their_own():
    party = Party(1).deal()
    latecomers = [party.arrive(name) for name in ("Ben", "Zoé")]
    for machine, other in zip(latecomers, latecomers[::-1], strict=True):
        machine.process.peer.found({(other.address, other.port): None})
    party.players[0].kill()
    party.wait(15)
    assert all(sorted(seats(machine)) == ["Ben", "Zoé"] for machine in latecomers)
