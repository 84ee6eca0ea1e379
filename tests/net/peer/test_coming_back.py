import pytest

from engine.game import Need
from net.api.intents import JoinThem, Leave, Resume, Sit
from net.api.scene import Problem, ProblemKind, Waiting, WayOut
from net.bots.headless import AutoplaySettings
from net.model.actions import SetOption
from net.model.log import GameLog
from net.model.member import Presence
from net.model.table import Phase
from tests.net.helpers import playing, seats, under_way
from tests.simulator.machine import Machine
from tests.simulator.tables import Party, stacked


@pytest.mark.parametrize("games", [8, 20])
@pytest.mark.slow
def test_someone_who_is_back_after_many_games_is_told_so_and_seated(games):
    party = Party(3, autoplay=AutoplaySettings(pace=0.01, reaction=0.1))
    ana, _, zoe = party
    party.until(lambda: zoe.events)
    zoe.kill()
    party.until(lambda: ana.wins == games, 5000)
    zoe.restart()
    party.until(lambda: zoe.scene.view and zoe.scene.view.seat is not None, 300)
    assert [item.kind for item in zoe.notifications(Problem)] == [ProblemKind.GAME_ENDED]


def test_a_restarted_laptop_regains_its_seat_and_hand_by_itself_from_a_new_address():
    party = Party(3).deal()
    ben = party.players[1]
    view = ben.scene.view
    party.network.multicast = False
    ben.lose_power()
    ben.move("10.0.7.7")
    ben.start()
    party.until(lambda: ben.scene.view == view, 1)


def test_someone_who_left_on_purpose_is_offered_the_game_and_not_pulled_back():
    party = Party(3).deal()
    ana, ben, _ = party
    party.do(ben, Leave())
    party.wait(5)
    assert ana.scene.table.seats[1].presence is Presence.QUIT
    assert [game.players for game in ben.scene.unfinished] == [("Ana", "Ben", "Zoé")]
    party.do(ben, Sit(table_id=ben.scene.listings[0].id))
    party.until(lambda: ben.scene.view and ben.scene.view.seat == 1, 1)


def test_tomorrow_the_game_waits_until_every_player_is_back():
    party = Party(3).deal()
    ana, ben, zoe = party
    ana.close_lid()
    party.until(lambda: ben.scene.table.seats[0].attendance.stand_in)
    ana.open_lid()
    party.until(lambda: under_way(party) and not ben.scene.table.seats[0].attendance.stand_in)
    party.until(lambda: ana.scene.view.need is not Need.SLAPS)
    party.wait(0.5)
    views = [machine.scene.view for machine in party]
    for number, machine in enumerate(party):
        machine.lose_power()
        machine.move(f"10.0.5.{number + 1}")
    ben.start()
    party.wait(1)
    party.do(ben, Resume(ben.scene.unfinished[0].game))
    zoe.start()
    party.wait(60)
    assert zoe.scene.waiting == Waiting(("Ana",), WayOut.GO_ON)
    ana.start()
    party.until(lambda: under_way(party), 5)
    assert [machine.scene.view for machine in party] == views


def test_a_laptop_that_slept_through_the_win_still_gets_the_ending():
    party = playing(3)
    ana, ben, zoe = party
    ana.allows = lambda intent: True
    zoe.close_lid()
    party.until(lambda: ben.wins and ben.scene.table.phase is Phase.PLAYING)
    zoe.open_lid()
    party.until(lambda: zoe.wins, 10)
    (records,) = zoe.disk.files.values()
    assert GameLog(records[0], records[1:]).ending


@pytest.fixture
def next_evening():
    """Ana left, and Ben finished the game. Both have just started the app again."""
    with stacked("red tiger, red lion", "red zebra", "blue lion, blue hippo"):
        party = Party(2).deal()
        ana, ben = party
        party.play(ana, "red tiger")
        ana.quit()
        party.until(lambda: ben.hosts and under_way([ben]), 1)
        party.play(ben, "red zebra")
    ben.quit()
    return party


@pytest.mark.parametrize("new_addresses", [False, True])
@pytest.mark.parametrize("ben_is_late", [0.1, 60])
def test_someone_whose_game_was_finished_without_her_is_told_and_meets_the_others(
    next_evening, new_addresses, ben_is_late
):
    party = next_evening
    ana, ben = party
    for number, machine in enumerate(party if new_addresses else []):
        machine.move(f"10.0.5.{number + 1}")
    ana.restart()
    party.wait(ben_is_late)
    ben.restart()
    party.until(lambda: all(m.scene.table and sorted(seats(m)) == ["Ana", "Ben"] for m in party), 3)
    assert (
        ana.notifications(Problem) == [Problem(ProblemKind.GAME_ENDED)]
        and not ana.disk.unfinished()
    )


def test_with_no_proof_of_the_end_she_is_offered_his_table_and_keeps_her_game(next_evening):
    party = next_evening
    ana, ben = party
    ben.disk.files.clear()
    ana.restart()
    ben.restart()
    party.wait(30)
    assert ana.scene.waiting and ana.scene.elsewhere.names == ("Ben",)
    party.do(ana, JoinThem())
    party.until(lambda: seats(ben) == ["Ben", "Ana"], 1)
    assert not ana.notifications(Problem) and len(ana.disk.unfinished()) == 1


def test_someone_alone_at_a_new_table_is_called_back_to_a_game_that_waits_for_him():
    party = Party(2).deal()
    ana, ben = party
    view = ben.scene.view
    for machine in party:
        machine.lose_power()
    ben.start(Sit())
    party.wait(5)
    ana.restart()
    party.until(lambda: ben.scene.view == view and under_way(party), 5)


def test_enter_takes_a_table_that_would_seat_us_before_any_other():
    party = Party(0)
    party.arrive("Ana", Sit(name="Office"))
    party.do(party.arrive("Ben"), SetOption("locked", True))
    party.arrive("Zoé")
    passer = Machine(party.network, "Dan").start()
    party.wait(1)
    assert [listing.host for listing in passer.scene.listings] == ["Zoé", "Ana", "Ben"]
