import pytest

from net.api.intents import GoOnWithout, JoinThem
from net.api.scene import Changed, PlayersElsewhere
from net.model import actions as ask
from net.model.changes import TableChange
from net.model.table import Phase
from tests.net.helpers import seats, split, together, under_way
from tests.simulator.tables import Party


@pytest.fixture
def two_games():
    """Ana's lid closed, Ben took a new deal, and the lid has opened."""
    party = Party(2).deal()
    ana, ben = party
    party.do(ana, ask.SetOption("locked", True))
    party.network.multicast, party.hand = False, ben.scene.view.hand
    ana.close_lid()
    party.until(lambda: ben.scene.waiting)
    assert ben.scene.asleep == ("Ana",)
    party.do(ben, GoOnWithout())
    party.wait(20)
    ana.open_lid()
    party.until(lambda: ana.scene.elsewhere and ben.scene.elsewhere, 5)
    return party


def test_after_a_new_deal_each_screen_names_the_other_and_nobody_is_moved(two_games):
    ana, ben = two_games
    two_games.wait(20)
    assert ana.scene.elsewhere == PlayersElsewhere(("Ben",), Phase.PLAYING, our_seat=False)
    assert ben.scene.elsewhere == PlayersElsewhere(("Ana",), Phase.PLAYING, our_seat=True)


def test_one_key_takes_the_guest_back_to_his_cards(two_games):
    ana, ben = two_games
    two_games.do(ben, JoinThem())
    two_games.until(lambda: together(ana, ben) and under_way([ana, ben]), 1)
    assert ben.scene.view.hand == two_games.hand and len(ben.disk.unfinished()) == 1
    assert ana.scene.elsewhere is ben.scene.elsewhere is None


def test_one_key_takes_the_host_to_the_new_game_to_wait_for_a_seat(two_games):
    ana, ben = two_games
    two_games.do(ana, JoinThem())
    two_games.until(lambda: together(ana, ben), 1)
    assert [(m.name, m.wants_seat) for m in ben.scene.table.spectators] == [("Ana", True)]


def test_two_who_press_the_key_at_once_still_meet(two_games):
    ana, ben = two_games
    two_games.network.multicast = True
    ana.do(JoinThem())
    ben.do(JoinThem())
    two_games.wait(10)
    assert together(ana, ben) and sorted(seats(ana))[:2] == ["Ana", "Ben"]


def test_nobody_is_told_to_wake_a_laptop_that_said_goodbye():
    party = Party(3).deal()
    ana, ben, zoe = party
    ben.quit()
    zoe.close_lid()
    party.until(lambda: ana.scene.waiting)
    assert (ana.scene.waiting.names, ana.scene.asleep) == (("Ben", "Zoé"), ("Zoé",))


def test_two_branches_name_each_other_and_the_key_moves_only_whoever_presses_it():
    party = Party(4).deal()
    ana, ben, zoe, dan = party
    split(zoe, dan)
    party.wait(5)
    party.do(zoe, GoOnWithout())
    party.do(dan, GoOnWithout())
    party.until(lambda: under_way([zoe, dan]), 3)
    for machine in (zoe, dan):
        told = machine.notifications(Changed)[-1]
        assert (told.kind, sorted(told.by)) == (TableChange.WENT_ON, ["Dan", "Zoé"])
    split(zoe, dan, island=0)
    party.wait(6)
    assert sorted(ben.scene.elsewhere.names) == ["Dan", "Zoé"]
    assert sorted(dan.scene.elsewhere.names) == ["Ana", "Ben"] and dan.scene.elsewhere.our_seat
    for mover, seat in ((zoe, 2), (dan, 3)):
        assert mover.scene.table.host != ana.scene.table.host
        party.do(mover, JoinThem())
        party.wait(5)
        assert together(ana, mover) and mover.scene.view.seat == seat
    assert not ben.scene.elsewhere


def test_a_laptop_that_wakes_at_a_new_address_is_named_too():
    party = Party(2).deal()
    ana, ben = party
    ana.close_lid()
    party.until(lambda: ben.scene.waiting)
    party.do(ben, GoOnWithout())
    ana.move("10.0.9.9")
    party.wait(20)
    ana.open_lid()
    party.until(lambda: ana.scene.elsewhere and ben.scene.elsewhere, 5)
