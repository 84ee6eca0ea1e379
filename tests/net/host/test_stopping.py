"""A stopped game has no winner, and never comes back."""

import pytest

from net.api.intents import Leave, PlaySolo, Resume, Sit
from net.api.scene import Changed, Problem, ProblemKind
from net.host.host import Stopping
from net.model import actions as ask
from net.model.actions import Denial, StopGame
from net.model.changes import TableChange
from net.model.table import Phase
from tests.net.helpers import denials, seats, split, together, under_way
from tests.simulator.tables import Party, stacked


def in_the_lobby(*machines):
    return together(*machines) and all(m.scene.table.phase is Phase.LOBBY for m in machines)


def stop(party, *askers):
    for machine in askers:
        party.do(machine, StopGame())
    party.until(lambda: in_the_lobby(*askers), 3)


def test_two_players_stop_a_game_with_no_winner_and_a_latecomer_sits_down():
    party = Party().deal()
    ana, ben, zoe = party
    dan = party.arrive("Dan")
    party.do(ben, StopGame(), StopGame())
    assert (
        ana.scene.table.phase is Phase.PLAYING and ana.scene.table.request(None).by == ben.scene.me
    )
    stop(party, zoe)
    party.wait(0.1)
    assert seats(dan) == ["Ana", "Ben", "Zoé", "Dan"] and dan.scene.table.scores == ()
    for machine in party:
        assert machine.notifications(Changed)[-1] == Changed(TableChange.STOPPED, ("Ben", "Zoé"))
        assert not (machine.wins or machine.disk.files or machine.notifications(Problem))
    party.deal()


def test_someone_who_only_watches_cannot_ask_to_stop():
    party = Party().deal()
    party.do(tv := party.arrive("TV", Sit(spectate=True)), StopGame())
    assert tv.scene.table.requests == () and denials(tv) == [Denial.NOT_SEATED]


def test_the_only_player_who_is_there_stops_it_alone():
    party = Party(2).deal()
    ana, ben = party
    party.do(ana, ask.StepAway(True))
    stop(party, ben)


def test_a_game_alone_can_be_stopped():
    party = Party(0)
    stop(party, ana := party.arrive("Ana", PlaySolo()))
    assert not ana.disk.files


def test_a_stop_in_a_race_leaves_no_gorilla_behind():
    party = Party()
    ana, ben, zoe = party
    with stacked(
        "red tiger, joker, blue lion", "red gorilla, green lion", "blue zebra, blue hippo"
    ):
        party.deal().play(ana, "red tiger")
    party.play(ben, "red gorilla")
    party.until(lambda: zoe.scene.gorilla, 1)
    stop(party, ana, ben)
    party.deal().wait(6)
    assert zoe.scene.gorilla is None and zoe.scene.view.turns == 0


def test_a_host_that_is_cut_off_stops_nothing_and_keeps_the_seed_secret():
    party = Party(3)
    ana, ben, zoe = party
    mia = party.add_phone(ana, "Mia")
    party.deal()
    split(ana)
    party.do(ana, StopGame())
    party.do(mia, StopGame())
    party.wait(10)
    assert ana.scene.table.game_ends == ()
    split(ana, island=0)
    party.until(lambda: under_way([ana, ben, zoe]) and together(ana, ben, zoe), 15)


def test_a_laptop_that_slept_through_it_wakes_into_the_lobby():
    party = Party().deal()
    ana, ben, zoe = party
    zoe.close_lid()
    party.wait(5)
    stop(party, ana, ben)
    zoe.open_lid()
    party.until(lambda: in_the_lobby(*party), 10)
    assert not zoe.disk.files and zoe.notifications(Problem) == [Problem(ProblemKind.GAME_ENDED)]


def test_a_laptop_that_was_away_learns_of_it_from_one_at_home_even_after_a_restart():
    party = Party().deal()
    ana, ben, zoe = party
    zoe.kill()
    party.wait(1)
    stop(party, ana, ben)
    ana.kill()
    ben.kill()
    ben.start()
    zoe.start(Resume(zoe.disk.unfinished()[0].game))
    party.until(lambda: zoe.scene.table and zoe.scene.table.phase is Phase.LOBBY, 10)
    assert not zoe.disk.files


@pytest.mark.parametrize("late", [0.0, 0.35, 0.65])
def test_once_any_screen_has_shown_it_no_crash_brings_the_game_back(late):
    party = Party().deal()
    for machine in party:
        machine.write_time = 0.3
        machine.do(StopGame())
    party.until(lambda: any(m.scene.table.phase is Phase.LOBBY for m in party), 5)
    party.wait(late)
    for machine in party:
        machine.lose_power()
    for machine in party:
        saved = machine.disk.unfinished()
        machine.start(Resume(saved[0].game, otherwise=Sit()) if saved else Sit())
    party.until(lambda: in_the_lobby(*party), 30)
    party.wait(2)
    assert not any(machine.disk.files for machine in party)


def test_someone_who_comes_back_is_not_told_of_a_stop_before_it_is_on_the_hosts_disk():
    party = Party().deal()
    ana, ben, zoe = party
    split(zoe)
    party.until(lambda: zoe.scene.waiting, 10)
    ana.write_time = 3
    party.do(ana, StopGame())
    party.do(ben, StopGame())
    party.until(lambda: isinstance(ana.process.peer.session.state.host.state, Stopping), 10)
    split(zoe, island=0)
    party.until(lambda: zoe.scene.table.phase is Phase.LOBBY, 20)
    assert ana.scene.table.phase is Phase.LOBBY


def test_a_crash_before_the_game_is_discarded_does_not_offer_it_again():
    party = Party(1).deal()
    (ana,) = party
    files = {game: [*records] for game, records in ana.disk.files.items()}
    stop(party, ana)
    ana.kill()
    ana.disk.files = files
    ana.start()
    party.wait(1)
    assert ana.scene.unfinished == () and not ana.disk.files


def test_those_who_elected_another_host_meanwhile_stop_too():
    party = Party().deal()
    ana, ben, zoe = party
    ana.write_time = 0.3
    party.do(ana, StopGame())
    party.do(ben, StopGame())
    split(ana)
    party.until(lambda: ana.scene.table.phase is Phase.LOBBY, 2)
    party.until(lambda: under_way([ben, zoe], ana.scene.me), 10)
    split(ana, island=0)
    party.until(lambda: in_the_lobby(*party), 30)


def test_a_watching_laptop_whose_phone_has_left_gives_the_game_up_too():
    party = Party(2)
    tv = party.arrive("TV", Sit(spectate=True))
    mia = party.add_phone(tv, "Mia")
    party.deal().do(mia, Leave())
    stop(party, *party)
    party.wait(3)
    assert not tv.disk.files and tv.scene.table.phase == "lobby"


def test_home_stops_offering_it_once_another_laptop_gives_the_proof():
    party = Party().deal()
    ana, ben, zoe = party
    zoe.kill()
    party.wait(1)
    stop(party, ana, ben)
    party.do(ana, Leave())
    party.do(ben, Leave())
    zoe.start()
    party.wait(3)
    assert zoe.scene.unfinished == () and not zoe.disk.files
