import pytest

from net.api.intents import Leave, PlaySolo, SetProfile, Sit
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


def test_a_person_is_known_by_their_secret_with_no_saved_table_at_a_new_address_behind_a_lock(
    two_sams,
):
    sam = two_sams.players[3]
    two_sams.do(sam, ask.SetOption("locked", True))
    sam.quit()
    sam.disk.files.clear(), sam.disk.tables.files.clear(), sam.move("10.0.9.1")
    sam.start(Sit(table_id=two_sams.players[0].scene.table.id))
    two_sams.wait(1)
    assert me(sam).name == "Sam 2" and sam.scene.table.score_of(sam.scene.me).games == 1


def test_someone_who_has_copied_a_public_id_and_an_address_gets_no_score(two_sams, monkeypatch):
    sam = two_sams.players[3]
    monkeypatch.setattr(SetProfile, "person", sam.profile.person)
    sam.quit()
    sam.disk.files.clear(), sam.disk.tables.files.clear()
    sam.secret = b"another"
    sam.start(Sit())
    two_sams.wait(1)
    assert me(sam).name == "Sam 3" and sam.scene.table.score_of(sam.scene.me) is None


def test_a_person_has_another_member_id_at_each_table():
    party = Party(1)
    (ana,), first = party, party.players[0].scene.me
    party.do(ana, Sit(name="Office"))
    party.wait(1)
    assert ana.scene.table.name == "Office" and ana.scene.me != first


def test_someone_who_lost_their_share_passes_the_lock_and_keeps_their_score():
    with stacked("red tiger", "red lion", "blue zebra"):
        ana, _ben, zoe = party = Party()
        party.deal().play(ana, "red tiger")
        party.do(ana, ask.SetOption("locked", True))
        party.deal()
        zoe.kill()
        zoe.disk.files.clear()
        zoe.start(Sit(table_id=ana.scene.table.id))
        party.until(lambda: zoe.scene.view, 10)
        assert zoe.scene.view.seat is None
        party.play(ana, "red tiger")
    party.wait(1)
    assert len(zoe.scene.table.scores) == 3 and zoe.scene.table.score_of(zoe.scene.me).games == 2


def test_someone_who_comes_back_through_a_new_table_that_merges_keeps_their_name_and_score():
    with stacked("red tiger", "red lion", "blue zebra"):
        ana, _ben, zoe = party = Party()
        party.deal().play(ana, "red tiger")
    party.wait(1)
    zoe.quit()
    party.network.multicast = False
    zoe.start(Sit())
    party.until(lambda: zoe.hosts, 10)
    party.network.multicast = True
    party.until(lambda: zoe.scene.table.id == ana.scene.table.id, 60)
    party.wait(1)
    assert me(zoe).name == "Zoé"
    assert len(zoe.scene.table.scores) == 3 and zoe.scene.table.score_of(zoe.scene.me).games == 1


def test_names_that_differ_only_in_case_or_accents_are_told_apart_by_a_number():
    party = Party(3)
    assert me(party.arrive("zoe")).name == "zoe 2"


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
