import pytest

from net.api.intents import Leave, PlaySolo, Sit
from net.model import actions as ask
from tests.simulator.tables import Party, stacked


def me(machine):
    return machine.scene.table.member(machine.scene.me)


@pytest.fixture
def two_sams():
    """They have played a game with Ana and Ben."""
    with stacked("red tiger", "red lion", "blue zebra", "blue hippo"):
        party = Party(2)
        party.players += [party.arrive("Sam"), party.arrive("Sam")]
        party.deal().play(party.players[0], "red tiger")
        yield party


@pytest.mark.parametrize("how", ["leave", "leave and move", "restart", "restart and move"])
@pytest.mark.parametrize("new_host", [False, True])
def test_namesakes_who_return_in_the_other_order_get_their_own_names(two_sams, how, new_host):
    ana, _, *sams = two_sams
    for number, sam in enumerate(sams):
        two_sams.do(sam, Leave())
        if "move" in how:
            sam.move(f"10.0.9.{number + 1}")
        if "restart" in how:
            sam.quit()
            sam.start()
    if new_host:
        ana.quit()
    for sam in reversed(sams):
        two_sams.wait(2)
        two_sams.do(sam, Sit())
    two_sams.wait(1)
    assert [me(sam).name for sam in sams] == ["Sam", "Sam 2"]


def test_a_laptop_that_has_saved_nothing_is_known_by_its_address(two_sams):
    sam = two_sams.players[3]
    sam.quit()
    sam.disk.files.clear()
    sam.start(Sit())
    two_sams.wait(1)
    assert me(sam).name == "Sam 2" and sam.scene.table.score_of(sam.scene.me).games == 1


def test_a_newcomer_does_not_take_the_name_and_score_of_someone_who_is_out(two_sams):
    sam = two_sams.players[2]
    two_sams.do(sam, Leave())
    third = two_sams.arrive("Sam")
    two_sams.do(sam, Sit())
    assert (me(sam).name, me(third).name) == ("Sam", "Sam 3")


def test_a_name_with_no_score_is_not_kept():
    party = Party(1)
    first = party.arrive("Sam")
    party.do(first, Leave())
    second = party.arrive("Sam")
    party.do(first, Sit())
    assert (me(first).name, me(second).name) == ("Sam 2", "Sam")


def test_the_child_switch_waits_at_its_table_and_goes_to_no_other():
    party = Party(3)
    ana, ben, zoe = party
    party.do(ana, ask.SetChild(zoe.scene.me, True), ask.SetHeadStart(zoe.scene.me, 800))
    for intent in (PlaySolo(), Sit(name="Office")):
        party.do(zoe, intent)
        party.wait(1)
        assert (me(zoe).child, me(zoe).head_start.ms) == (False, 0)
    ana.quit()
    party.wait(2)
    party.do(zoe, Sit())
    party.wait(1)
    assert (ben.scene.table.seats[1].child, me(zoe).head_start.ms) == (True, 800)
