import os
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.events import Raced, Won
from gorilla_tui.state.standings import LaptopStandings, periods
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import REMEMBERED, StandingsFile, counted
from net.api.scene import GameEvents
from net.model.table import Score
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.storage.test_saves import save

WEDNESDAY = date(2025, 3, 12)
RELEASED = Path(__file__).parents[2] / "released"


def game(number, winner=0, day=WEDNESDAY, names=("Ana", "Ben", "Coco"), bot_won=None, events=()):
    setup = replace(Evening(names).setup, id=f"{number:016x}")
    return counted(setup, [*events, Won(winner)], bot_won, day)


def table(totals, today=WEDNESDAY):
    return [[(s.name, s.wins, s.games) for s in each.scores] for each in periods(totals, today)]


def test_today_this_week_from_monday_and_all_time_each_rank_their_own_games(tmp_path):
    file = StandingsFile(tmp_path)
    for number, (winner, ago) in enumerate([(1, 3), (1, 3), (1, 3), (0, 2), (0, 2), (1, 0)]):
        totals = file.count(game(number, winner, WEDNESDAY - timedelta(ago)))
    assert table(totals) == [
        [("Ben", 1, 1), ("Ana", 0, 1)],
        [("Ana", 2, 3), ("Ben", 1, 3)],
        [("Ben", 4, 6), ("Ana", 2, 6)],
    ]
    assert table(totals, WEDNESDAY + timedelta(5))[:2] == [[], []]


def test_bots_their_wins_and_games_alone_are_left_out():
    assert game(0, names=("Ana", "Coco", "Bot 1234")).scores == []
    assert game(0, winner=2).scores == game(0, bot_won="Kiwi").scores
    assert game(0, winner=2).scores == [Score("Ana", 1), Score("Ben", 1)]


def test_the_fastest_slap_is_before_any_head_start_and_never_a_stand_ins():
    race = Raced(0, (300.0, 200.0, 100.0), (0, 1, 2), stand_ins=(1,))
    scores = game(0, names=("Ana", "Ben", "Zoé"), events=[race]).scores
    assert [score.fastest_ms for score in scores] == [300.0, None, 600.0]


def test_two_laptops_agree_whatever_the_order(tmp_path):
    games = [game(n, n % 2, names=("Ana", "Ben", "Mei")[:: (-1) ** n]) for n in range(5)]
    *_, ours = map(StandingsFile(tmp_path / "a").count, games)
    *_, theirs = map(StandingsFile(tmp_path / "b").count, games[::-1] + games)
    assert periods(ours, WEDNESDAY) == periods(theirs, WEDNESDAY)


@pytest.mark.parametrize("release", ["v1", "v1.1"])
def test_it_starts_from_an_earlier_releases_saved_games_on_the_day_of_each(tmp_path, release):
    path = shutil.copy(RELEASED / release / "guest.gorilla", tmp_path)
    os.utime(path, (when := datetime(2025, 3, 11, 12).timestamp(), when))
    (tmp_path / "damaged.gorilla").write_text("no game")
    StandingsFile(tmp_path).catch_up()
    today, week, ever = table(StandingsFile(tmp_path).catch_up())
    assert today == [] and week == ever
    assert sorted((wins, games) for _, wins, games in ever) == [(0, 1), (0, 1), (1, 1)]


def test_a_game_counts_once_though_seen_and_saved_twice_and_outlasts_its_replay(tmp_path, records):
    for folder in (tmp_path, tmp_path / "phones" / "0" / ("a" * 16)):
        save(Saves(folder), records)
    file = StandingsFile(tmp_path)
    first = file.catch_up()
    file.count(counted(records[0].setup, [Won(0)], None, WEDNESDAY))
    for path in tmp_path.rglob("*.gorilla"):
        path.unlink()
    assert file.catch_up() == first and {score.games for score in first.all_time} == {1}


def test_it_stays_small_and_an_old_game_that_is_still_saved_is_not_counted_again(
    tmp_path, records, monkeypatch
):
    monkeypatch.setattr("gorilla_tui.storage.disk.flush", lambda _: None)
    save(Saves(tmp_path), records)
    (file := StandingsFile(tmp_path)).catch_up()
    for number in range(2 * REMEMBERED):
        file.count(game(number, day=WEDNESDAY + timedelta(3 * number), names=("A", "B", "C")))
    file.catch_up()
    totals = file.catch_up()
    assert {score.games for score in totals.all_time} == {1, 2 * REMEMBERED}
    assert file.path.stat().st_size < 6000


def test_a_game_that_is_only_watched_counts(tmp_path):
    evening = Evening(viewer=None).arrange(seat0="red tiger").play("red tiger")
    (standings := LaptopStandings(tmp_path, pytest.fail)).follow(evening.told()[1:])
    assert table(standings.totals, date.today())[0] == [("Ana", 1, 1), ("Ben", 0, 1), ("Zoé", 0, 1)]
    assert StandingsFile(tmp_path).read() == standings.totals


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    (path := tmp_path / "standings.json").write_text("{")
    warnings = []
    LaptopStandings(tmp_path, warnings.append).follow(
        [GameEvents(Evening().setup, (Won(0),), True)]
    )
    assert [str(path) in each for each in warnings] == [True] and path.read_text() == "{"
