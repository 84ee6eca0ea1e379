from datetime import date

from gorilla_tui.state.won_games import WonGames
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.standings import StandingsFile
from net.api.intents import GoOnWithout
from net.bots.headless import AutoplaySettings
from tests.net.helpers import split, together
from tests.simulator.tables import Party


def keep_standings(machine, folder):
    """As `AppState.follow` does."""

    def follow(process, scene, notifications):
        for game in won_games.among(notifications):
            game.count_in(standings, open_people())
        if scene.table:
            standings.count_other_endings(scene.table, date.today())

    standings, won_games = StandingsFile(folder / machine.name), WonGames()
    machine.watchers.append(follow)
    return standings


def test_when_both_sides_of_a_split_finish_and_reunite_all_laptops_count_both_endings(tmp_path):
    ana, ben, zoe = party = Party(autoplay=AutoplaySettings(pace=0.1, start_at=9))
    files = [keep_standings(machine, tmp_path) for machine in party]
    party.deal().wait(0.5)
    for machine in party:
        machine.allows = lambda intent: type(intent).__name__ != "Deal"
    split(ana)
    party.until(lambda: ana.scene.waiting, 10)
    party.do(ana, GoOnWithout())
    party.until(lambda: ana.wins and ben.wins and zoe.wins, 1800)
    split(ana, island=0)
    party.until(lambda: together(*party), 60)
    party.wait(1)
    totals = [sorted((s.name, s.games, s.wins) for s in file.contents.all_time) for file in files]
    assert totals[0] == totals[1] == totals[2]
    assert {games for _name, games, _wins in totals[0]} == {2}
    assert sum(wins for _name, _games, wins in totals[0]) == 2
