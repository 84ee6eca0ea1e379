import pytest

from net.api.scene import Changed, Problem, ProblemKind
from net.model import actions as ask
from net.model.changes import TableChange
from net.model.member import Presence
from tests.net.helpers import WATCH, under_way
from tests.simulator.tables import Party, stacked


def removed_by(*names):
    return [Problem(ProblemKind.REMOVED, sent_home=True, by=names)]


def test_one_player_removes_another_only_after_thirty_seconds_away_and_is_named():
    party = Party(3).deal()
    ana, ben, zoe = party
    gone = ben.scene.me
    ben.kill()
    party.wait(29)
    party.do(zoe, ask.Remove(gone))
    assert ana.scene.table.seats[1].presence is Presence.DROPPED
    assert ana.scene.table.request(gone).by == zoe.scene.me
    party.wait(1.1)
    party.do(zoe, ask.Remove(gone))
    assert ana.notifications(Changed)[-1] == Changed(TableChange.REMOVED, ("Zoé",), "Ben")
    ben.start()
    party.wait(2)
    assert ben.notifications(Problem) == removed_by("Zoé")
    assert ana.scene.table.seats[1].attendance.stand_in and not ben.scene.unfinished


def test_coming_back_starts_the_thirty_seconds_again():
    party = Party(3).deal()
    ana, ben, _ = party
    for away in (31, 20):
        ben.close_lid()
        party.wait(away)
        ben.open_lid()
        party.until(
            lambda: under_way(party) and not ana.scene.table.seats[1].attendance.long_gone, 5
        )
    ben.close_lid()
    party.wait(20)
    assert not ana.scene.table.seats[1].attendance.long_gone


@pytest.mark.parametrize("target", [0, 2])
def test_a_player_who_is_there_is_told_which_two_removed_them(target):
    party = Party(3)
    victim = party.players[target]
    others = [machine for machine in party if machine is not victim]
    for machine in others:
        party.do(machine, ask.Remove(victim.scene.me))
    assert victim.notifications(Problem) == removed_by(*(machine.name for machine in others))


def test_a_spectator_is_told_who_removed_them():
    party = Party(2)
    tv = party.arrive("TV", WATCH)
    party.do(party.players[1], ask.Remove(tv.scene.me))
    assert tv.notifications(Problem) == removed_by("Ben")


def test_who_removed_a_player_outlasts_the_host():
    party = Party(5).deal()
    ana, ben, zoe, *_ = party
    gone = ben.scene.me
    ben.close_lid()
    party.wait(3)
    for machine in (ana, zoe):
        party.do(machine, ask.Remove(gone))
    ana.kill()
    ben.open_lid()
    party.wait(6)
    assert ben.notifications(Problem) == removed_by("Ana", "Zoé")


def test_someone_removed_from_a_game_that_has_ended_is_still_told_by_whom():
    with stacked("red tiger", "red lion, blue lion", "blue zebra, blue hippo"):
        party = Party(3).deal()
        ana, ben, zoe = party
        ben.close_lid()
        party.wait(33)
        party.do(zoe, ask.Remove(ben.scene.me))
        party.play(ana, "red tiger")
        ben.open_lid()
        party.wait(5)
    assert ben.notifications(Changed)[-1] == Changed(TableChange.REMOVED, ("Zoé",), "Ben")
