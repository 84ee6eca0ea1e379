"""What carries from one game to the next: matches, faces and head starts."""

from net.api.intents import Leave, SetProfile, Sit
from net.model.actions import SetChild, SetFace, SetHeadStart, SetOption, SetYoungest
from net.model.table import Match, Phase
from tests.net.helpers import split, under_way
from tests.simulator.chaos import LONGEST_GAME
from tests.simulator.tables import Party, slap_after, stacked

QUICK = ("red tiger", "blue lion, blue zebra", "green lion, green zebra")
A_RACE = ("red tiger, red zebra", "red gorilla, blue zebra", "red lion, green zebra")


def ana_wins(party):
    with stacked(*QUICK):
        party.deal().play(party.players[0], "red tiger")
    party.until(lambda: all(machine.scene.table.phase is Phase.OVER for machine in party), 5)
    return party.players[1].scene.table.match


def test_a_match_has_a_champion_at_its_third_win_and_the_next_deal_starts_another():
    party = Party()
    ana_wins(party)  # before the match
    party.do(party.players[1], SetOption("match_wins", 3))
    ana = party.players[0].scene.me
    assert [ana_wins(party).champion for _ in range(4)] == [None, None, ana, None]
    assert party.players[2].scene.table.match == Match(3, (ana,))


def test_a_new_match_has_a_clean_table_even_if_someone_from_the_last_one_comes_back():
    party = Party(4)
    ana, ben, _zoe, dan = party
    party.do(ana, SetOption("match_wins", 3))
    with stacked(*QUICK, "blue hippo"):
        for _ in range(3):
            party.deal().play(ana, "red tiger")
            party.until(lambda: all(m.scene.table.phase is Phase.OVER for m in party), 5)
        split(party.players.pop())
        party.until(lambda: len(ana.scene.table.people) == 3 and dan.hosts, 10)
    ana_wins(party)
    split(dan, island=0)
    party.until(lambda: len(ben.scene.table.people) == 4, 30)
    table = ben.scene.table
    assert [(s.name, s.games) for s in table.scores] == [("Ana", 1), ("Ben", 1), ("Zoé", 1)]
    assert table.games == 4


def test_a_star_stays_with_a_player_who_changes_their_name():
    party = Party()
    ana, ben, _zoe = party
    party.do(ana, SetOption("match_wins", 3))
    ana_wins(party)
    ana.name = "Anna"
    with stacked(*QUICK):  # The next host plays the last game again.
        party.do(ana, Leave())
        party.wait(3)
        party.do(ana, ana.profile, Sit())
        party.until(lambda: len(ben.scene.table.people) == 3, 5)
    assert ben.scene.table.wins_in(ben.scene.table.match) == [("Anna", 1)]


def test_a_match_that_is_made_longer_keeps_its_wins_and_one_that_is_stopped_does_not():
    party = Party()
    ana = party.players[0]
    party.do(ana, SetOption("match_wins", 3))
    ana_wins(party)
    party.do(ana, SetOption("match_wins", 5))
    assert ana.scene.table.match == Match(5, (ana.scene.me,))
    party.do(ana, SetOption("match_wins", 0), SetOption("match_wins", 3))
    assert (ana.scene.table.match, ana.scene.table.scores) == (Match(3), ())


def test_a_match_outlives_its_host():
    party = Party()
    ana, ben, zoe = party
    party.do(ana, SetOption("match_wins", 3))
    ana_wins(party)
    with stacked("red tiger, red lion", "red zebra", "green lion, green zebra"):
        party.deal().play(ana, "red tiger")
        party.wait(0.5)
        old_host = ana.scene.me
        ana.kill()
        party.until(lambda: under_way([ben, zoe], old_host), 5)
        party.play(ben, "red zebra")
    party.until(lambda: zoe.scene.table.phase is Phase.OVER, 5)
    assert zoe.scene.table.match == Match(3, (old_host, ben.scene.me))


def test_a_face_comes_with_its_player_and_can_be_changed():
    party = Party(2)
    ana, ben = party
    party.do(ben, SetProfile("Dan", face="parrot"), Sit())
    party.until(lambda: ana.scene.table.seats[-1].name == "Dan", 5)
    party.do(ana, SetFace("hippo"))
    party.wait(0.2)
    assert [member.face for member in ben.scene.table.seats] == ["hippo", "parrot"]


def zoes_head_start_after_a_race(party):
    ana, ben, zoe = party
    slap_after(ana, lambda: 0.3)
    slap_after(zoe, lambda: 1.1)
    with stacked(*A_RACE):
        party.deal()
        party.play(ana, "red tiger")
        party.play(ben, "red gorilla")
        while ana.scene.table.phase is Phase.PLAYING:
            assert party.network.time < LONGEST_GAME, "the game never ends"
            party.wait(2)
            party.take_turn(party.players[ana.scene.view.turn])
    return ana.scene.table.seats[2].head_start.ms


def with_a_child():
    party = Party()
    ana, _, zoe = party
    party.do(ana, SetChild(zoe.scene.me, True), SetYoungest(ana.scene.me))
    return party


def test_a_childs_head_start_finds_its_level_between_games():
    assert zoes_head_start_after_a_race(with_a_child()) == 800


def test_a_head_start_that_was_set_by_hand_stays():
    party = with_a_child()
    party.do(party.players[1], SetHeadStart(party.players[2].scene.me, 600))
    assert zoes_head_start_after_a_race(party) == 600
