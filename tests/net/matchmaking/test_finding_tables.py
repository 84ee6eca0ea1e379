import pytest

from net.api.intents import PlaySolo, Sit
from net.api.scene import Problem, ProblemKind
from tests.net.helpers import seats
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.tables import Party


@pytest.mark.parametrize("seed", range(20))
def test_laptops_that_start_together_end_at_one_table_with_one_host(seed):
    network = Network(seed)
    machines = [Machine(network, "Ana").start() for _ in range(5)]
    network.run(1)
    for machine in machines:
        machine.do(Sit())
    network.run(1.2)
    assert sum(machine.hosts for machine in machines) == 1
    assert {tuple(sorted(seats(m))) for m in machines} == {("Ana", *(f"Ana {n}" for n in "2345"))}


def test_tables_of_different_names_share_a_network_and_are_listed():
    party = Party(2)
    party.arrive("Eve", Sit(name="Office"))
    flo = party.arrive("Flo", Sit(name="OFFICE"))
    passer = Machine(party.network, "Gus").start()
    party.wait(4)
    assert seats(flo) == ["Eve", "Flo"]
    assert {(t.name, t.host, t.seats) for t in passer.scene.listings} == {
        (None, "Ana", 2),
        ("Office", "Eve", 2),
    }


def test_a_dead_table_leaves_the_list_within_three_seconds():
    party = Party(1)
    passer = Machine(party.network, "Gus").start()
    party.until(lambda: passer.scene.listings)
    party.players[0].lose_power()
    assert party.until(lambda: not passer.scene.listings) < 3


@pytest.mark.parametrize("seed", range(4))
def test_a_host_that_cannot_be_reached_is_skipped(seed):
    network = Network(seed)
    ana, ben = (Machine(network, name).start(Sit()) for name in ("Ana", "Ben"))
    ana.radio.firewall = True
    network.run(6)
    assert seats(ana) == ["Ben", "Ana"] and ben.hosts


def test_any_laptop_at_a_table_can_be_joined_by_address_with_no_multicast():
    party = Party(2)
    party.network.multicast = False
    zoe = party.arrive("Zoé", Sit(address=(party.players[1].address, 47474)))
    assert seats(zoe) == ["Ana", "Ben", "Zoé"]


def test_an_address_that_does_not_answer_is_named():
    network = Network()
    ana = Machine(network, "Ana").start(Sit(address=("10.9.9.9", 5)))
    network.run(6)
    assert ana.notifications(Problem) == [
        Problem(ProblemKind.UNREACHABLE, "10.9.9.9:5", sent_home=True)
    ]


def test_one_person_alone_plays_two_bots_unseen_by_others():
    party = Party(0)
    ana = party.arrive("Ana", PlaySolo())
    ben = party.arrive("Ben")
    assert [bool(member.bot) for member in ana.scene.setup.seats] == [False, True, True]
    assert seats(ben) == ["Ben"]


def test_a_lobby_calls_only_the_tables_that_it_could_merge_with():
    party = Party(1)
    for number in range(5):
        party.arrive("Eve", Sit(name=f"Office {number}"))
    party.wait(3)
    frames = []
    party.network.on_send = lambda source, target, data: frames.append(data)
    party.wait(5)
    assert frames == []


def test_two_hosts_who_each_open_a_table_of_one_new_name_meet():
    party = Party(0)
    eve, flo = party.arrive("Eve", Sit(name="Office")), party.arrive("Flo", Sit(name="Attic"))
    eve.do(Sit(name="CELLAR"))
    flo.do(Sit(name="Cellar"))
    party.wait(5)
    assert sorted(seats(eve)) == sorted(seats(flo)) == ["Eve", "Flo"]
