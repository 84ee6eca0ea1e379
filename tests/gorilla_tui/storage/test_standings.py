import os
import shutil
from datetime import date, datetime, timedelta
from functools import reduce
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.events import Raced, Won
from gorilla_tui.state.standings import periods
from gorilla_tui.state.won_games import WonGames
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import (
    REMEMBERED,
    StandingsFile,
    StandingsTotals,
    counted,
    with_game,
)
from net.model.identity import id_for_name
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.storage.test_saves import save

WEDNESDAY = date(2025, 3, 12)
RELEASED = Path(__file__).parents[2] / "released"


def game(number, winner=0, day=WEDNESDAY, names=("Ana", "Ben", "Coco"), bot_won=None, events=()):
    """A name such as "Sam/2" is another person who is called Sam."""
    setup = Evening([name.partition("/")[0] for name in names]).setup
    pairs = zip(setup.seats, names, strict=True)
    seats = tuple(replace(m, person="" if m.bot else id_for_name(name)) for m, name in pairs)
    return counted(
        replace(setup, id=f"{number:016x}", seats=seats), [*events, Won(winner)], bot_won, day
    )


def after(*games):
    return reduce(with_game, games, StandingsTotals())


def table(totals, today=WEDNESDAY, people=None):
    shown = periods(totals, people or open_people(), today)
    return [[(s.name, s.wins, s.games) for s in each.scores] for each in shown]


def caught_up(folder):
    (file := StandingsFile(folder)).count_saved_games()
    file.catch_up()
    return file


def test_today_this_week_from_monday_and_all_time_each_rank_their_own_games():
    wins = enumerate([(1, 3), (1, 3), (1, 3), (0, 2), (0, 2), (1, 0)])
    totals = after(*(game(n, winner, WEDNESDAY - timedelta(ago)) for n, (winner, ago) in wins))
    assert table(totals) == [
        [("Ben", 1, 1), ("Ana", 0, 1)],
        [("Ana", 2, 3), ("Ben", 1, 3)],
        [("Ben", 4, 6), ("Ana", 2, 6)],
    ]
    assert table(totals, WEDNESDAY + timedelta(5))[:2] == [[], []]


def test_the_podium_has_the_first_in_the_middle_and_nobody_without_a_win():
    names = "Ana", "Ben", "Mei", "Idris"
    today, *_ = periods(after(game(0, 1, names=names)), open_people(), WEDNESDAY)
    assert [score.name for score in today.podium] == ["Ben"]
    games = (game(n, winner, names=names) for n, winner in enumerate((1, 1, 0, 2)))
    today, *_ = periods(after(*games), open_people(), WEDNESDAY)
    places = [(score.name, today.place_of(score)) for score in today.podium]
    assert places == [("Ana", 2), ("Ben", 1), ("Mei", 2)]


def test_a_visitor_keeps_the_animal_that_they_last_played_as_until_they_are_removed():
    ben = id_for_name("Ben")
    totals = after(game(0)._replace(faces=((ben, "lion"),)))
    assert periods(totals, open_people(), WEDNESDAY)[0].faces[ben] == "lion"
    assert (ben, "elephant") in game(0).faces
    assert totals.only(lambda id: id != ben).faces == {}


def test_two_sams_at_a_table_have_the_same_names_in_the_standings_as_at_the_table():
    totals = after(game(0, 0, names=("Sam/1", "Sam/2", "Coco")))
    first, second, bot = (lobby := Evening(("Sam", "Sam 2", "Coco")).table).seats
    first = replace(first, person=id_for_name("Sam/2"))
    second = replace(second, person=id_for_name("Sam/1"), given_name="Sam")
    today, *_ = periods(
        totals, open_people(), WEDNESDAY, replace(lobby, seats=(first, second, bot))
    )
    assert [(score.name, score.wins) for score in today.scores] == [("Sam 2", 1), ("Sam", 0)]
    assert table(totals)[0] == [("Sam", 1, 1), ("Sam 2", 0, 1)]


def test_people_of_one_name_share_a_row_whatever_its_case_or_accents():
    totals = after(game(0, names=("Mia", "Ben", "Coco")), game(1, names=("mía/2", "Ben", "Coco")))
    assert table(totals)[2] == [("Mia", 2, 2), ("Ben", 0, 2)]


def test_two_sams_who_have_sat_together_each_keep_their_row_in_whatever_order_they_sit():
    sams = "Sam/1", "Sam/2", "Coco"
    totals = after(
        game(0, 0, names=sams), *(game(n, 0, names=sams[1::-1] + sams[2:]) for n in (1, 2))
    )
    assert table(totals)[2] == [("Sam 2", 2, 3), ("Sam", 1, 3)]


def test_a_person_of_this_laptop_is_shown_under_their_present_name():
    (people := open_people()).add(Person(name="John", secret=b"1", old_ids=(id_for_name("Jhon"),)))
    totals = after(game(0, names=("Jhon", "Ben", "Coco")))
    assert table(totals, people=people)[0] == [("John", 1, 1), ("Ben", 0, 1)]


@pytest.mark.parametrize("was_counted", [False, True])
def test_rows_that_were_removed_do_not_come_back_from_the_saved_games(tmp_path, was_counted):
    shutil.copy(RELEASED / "v1.2" / "guest.gorilla", tmp_path)
    file = caught_up(tmp_path) if was_counted else StandingsFile(tmp_path)
    file.keep_only(lambda id: id != id_for_name("Ben"))
    assert sorted(s.name for s in caught_up(tmp_path).contents.all_time) == ["Ana", "Zoé"]
    file.keep_only(lambda id: False)
    assert table(caught_up(tmp_path).contents, date.today()) == [[], [], []]


def test_bots_their_wins_and_games_alone_are_left_out():
    assert game(0, names=("Ana", "Coco", "Coco")).scores == []
    assert game(0, winner=2).scores == game(0, bot_won="Kiwi").scores
    assert [(s.name, s.wins) for s in game(0, winner=2).scores] == [("Ana", 0), ("Ben", 0)]


def test_the_fastest_slap_is_before_any_head_start_and_never_a_stand_ins():
    race = Raced(0, (300.0, 200.0, 100.0), (0, 1, 2), stand_ins=(1,))
    scores = game(0, names=("Ana", "Ben", "Zoé"), events=[race]).scores
    assert [score.fastest_ms for score in scores] == [300.0, None, 600.0]


def test_two_laptops_agree_whatever_the_order():
    games = [game(n, n % 2, names=("Ana", "Ben", "Mei")[:: (-1) ** n]) for n in range(5)]
    assert table(after(*games)) == table(after(*games[::-1], *games))


@pytest.mark.parametrize("release", ["v1", "v1.1"])
def test_it_starts_from_an_earlier_releases_saved_games_on_the_day_of_each(tmp_path, release):
    path = shutil.copy(RELEASED / release / "guest.gorilla", tmp_path)
    os.utime(path, (when := datetime(2025, 3, 11, 12).timestamp(), when))
    (tmp_path / "damaged.gorilla").write_text("no game")
    caught_up(tmp_path)
    today, week, ever = table(caught_up(tmp_path).contents)
    assert today == [] and week == ever
    assert sorted((wins, games) for _, wins, games in ever) == [(0, 1), (0, 1), (1, 1)]


def test_a_game_counts_once_though_seen_and_saved_twice_and_outlasts_its_replay(tmp_path, records):
    for folder in (tmp_path, tmp_path / "phones" / "0" / ("a" * 16)):
        save(Saves(folder), records)
    first = (file := caught_up(tmp_path)).contents
    file.count(counted(records[0].setup, [Won(0)], None, WEDNESDAY))
    for path in tmp_path.rglob("*.gorilla"):
        path.unlink()
    assert caught_up(tmp_path).contents == first and {score.games for score in first.all_time} == {
        1
    }


def test_it_stays_small_and_an_old_game_that_is_still_saved_is_not_counted_again(
    tmp_path, records, monkeypatch
):
    monkeypatch.setattr("gorilla_tui.storage.disk.flush", lambda _: None)
    save(Saves(tmp_path), records)
    file = caught_up(tmp_path)
    for number in range(2 * REMEMBERED):
        file.count(game(number, day=WEDNESDAY + timedelta(3 * number), names=("A", "B", "C")))
    file.catch_up(), caught_up(tmp_path)
    totals = caught_up(tmp_path).contents
    assert {score.games for score in totals.all_time} == {1, 2 * REMEMBERED}
    assert file.path.stat().st_size < 10_000


def test_a_game_that_is_only_watched_counts(tmp_path):
    evening = Evening(viewer=None).arrange(seat0="red tiger").play("red tiger")
    (won,) = WonGames().among(evening.told()[1:])
    seats = tuple(replace(each, person=id_for_name(each.name)) for each in won.setup.seats[:3])
    won._replace(setup=replace(won.setup, seats=seats)).count_in(
        file := StandingsFile(tmp_path), open_people()
    )
    file.catch_up()
    today = table(caught_up(tmp_path).contents, date.today())[0]
    assert today == [("Ana", 1, 1), ("Ben", 0, 1), ("Zoé", 0, 1)]


def test_a_damaged_file_is_named_and_left_alone_and_new_games_still_show(tmp_path):
    (path := tmp_path / "standings.json").write_text("{")
    (file := caught_up(tmp_path)).count(game(0))
    file.catch_up()
    assert str(path) in file.problem and path.read_text() == "{"
    assert table(file.contents)[0] == [("Ana", 1, 1), ("Ben", 0, 1)]
