import time

import pytest
from msgspec.structs import replace

from gorilla_tui.state.going_back import PlayHistory, bot_going_to, going_to
from net.api.intents import DiscardGame, DiscardTable, Resume, SetProfile, Sit
from net.api.scene import Scene
from net.model.identity import id_for_name
from net.model.table import Match, Phase
from tests.gorilla_tui.gallery import listing
from tests.gorilla_tui.situations import BEN, StagedLaptop, saved_table, unfinished

HOUR, DAY = 3600, 24 * 3600
MATCH = Match(3, (BEN,))


def game(ago=0, name="Ana", id="g", **fields):
    return unfinished(id, name, ["Ben"], time.time() - ago, **fields)


def going(sit=None, games=(), tables=(), choose=going_to):
    return choose(sit or Sit(), PlayHistory(games, tables), SetProfile("Ana"), time.time())


@pytest.fixture
def home(tmp_path):
    def at_home(games=(), tables=(), listings=()):
        scene = Scene(unfinished=tuple(games), saved_tables=tuple(tables), listings=listings)
        return StagedLaptop(tmp_path, scene)

    return at_home


def labels(laptop):
    return [row.label for row in laptop.control_set.items]


@pytest.mark.parametrize(("ago", "goes_back"), [(5.9 * HOUR, True), (6.1 * HOUR, False)])
def test_a_table_between_games_is_the_default_for_six_hours(ago, goes_back):
    saved = saved_table(ago, match=MATCH)
    assert going(tables=[saved]) == Sit(back_to=saved if goes_back else None)


@pytest.mark.parametrize(("ago", "goes_back"), [(47 * HOUR, True), (49 * HOUR, False)])
def test_an_unfinished_game_is_the_default_for_two_days_on_the_laptop_or_its_phones(ago, goes_back):
    assert going(games=[game(ago)]) == (Resume("g", otherwise=Sit()) if goes_back else Sit())
    saved = saved_table(ago, seat=None, commitment=b"sealed")
    watching = Sit(spectate=True, back_to=saved)
    on_phones = game(ago, name="Laptop", table=saved.table, watching=True)
    for sit in (Sit(), Sit(spectate=True)):
        first = going(sit, games=[on_phones], tables=[saved])
        assert first == (Resume("g", otherwise=watching) if goes_back else sit)


@pytest.mark.parametrize(("ago", "offered"), [(6.9 * DAY, True), (7.1 * DAY, False)])
def test_a_match_is_offered_for_a_week_but_not_first(home, ago, offered):
    laptop = home(tables=[saved_table(ago, match=MATCH)])
    assert labels(laptop) == ["Open a table", *["Go on with Ana, Ben and Zoé"] * offered]


def test_an_old_table_with_no_match_is_not_offered(home):
    assert labels(home(tables=[saved_table(7 * HOUR)])) == ["Open a table"]


def test_a_command_goes_back_only_to_the_table_the_role_and_the_player_that_it_names():
    den, watched = saved_table(name="Den"), saved_table(seat=None)
    assert going(Sit(name="den"), tables=[den]).back_to is den
    assert going(Sit(name="Office"), tables=[den]).back_to is None
    assert going(Sit(spectate=True), tables=[den]).back_to is None
    assert going(Sit(address=("10.0.0.9", 47475)), tables=[den]).back_to is None
    toms = replace(den, name="Tom", person=id_for_name("Tom"))
    assert going(tables=[toms], games=[game(name="Tom")]) == Sit()
    assert going(tables=[watched]) == Sit(spectate=True, back_to=watched)


def test_a_watched_table_is_gone_back_to_under_any_name():
    watched = replace(saved_table(seat=None), name="Ordinateur", came_to_watch=True)
    assert going(Sit(spectate=True), tables=[watched]).back_to == watched


def test_someone_who_came_to_watch_and_now_asks_to_play_is_seated_at_that_table():
    watched = replace(saved_table(seat=None), came_to_watch=True)
    sit = going(tables=[watched])
    assert (sit.spectate, sit.back_to.table) == (False, watched.table)


def test_a_game_to_forget_is_named_by_its_players(home):
    assert home([game()]).control_set.find("forget g").label == "Ben"


def test_a_game_alone_is_offered_but_is_never_the_default(home):
    assert going(games=[game(solo=True)]) == Sit()
    assert labels(home([game(solo=True)])) == ["Open a table", "Go on with Ben"]


def test_a_bot_restores_no_table_but_goes_on_with_its_game():
    tables = [saved_table(match=MATCH)]
    assert going(tables=tables, choose=bot_going_to) == Sit()
    resumed = going(games=[game(5 * DAY)], tables=tables, choose=bot_going_to)
    assert resumed == Resume("g", otherwise=Sit())


def test_enter_at_home_goes_back_to_the_table(home):
    laptop = home(tables=[saved := saved_table()])
    laptop.type("")
    assert laptop.sent[-1] == Sit(back_to=saved)


@pytest.mark.parametrize("match", [Match(3), MATCH])
def test_starting_afresh_asks_only_before_it_drops_a_match(home, match):
    laptop = home(tables=[saved := saved_table(match=match)])
    assert labels(laptop)[1] == "Start afresh"
    laptop.sent.clear()
    said = laptop.type("new")
    if match.winners:
        assert "Stop the match?" in said[0] and laptop.sent == []
        laptop.type("new")
    assert laptop.sent == [DiscardTable(saved.table.id), Sit()]


def test_starting_afresh_keeps_an_unfinished_game(home):
    assert home([game()]).use("open") == [Sit()]


def test_home_never_fills_up_and_the_rest_are_one_step_away(home):
    games = [game(days * DAY, id=f"{days}") for days in range(9)]
    laptop = home(games, [saved_table(DAY, match=MATCH)])
    assert [row.id for row in laptop.control_set.items] == [
        "resume 0",
        "open",
        f"resume {'a' * 16}",
    ]
    laptop.type("earlier 10")
    assert laptop.sent[-1] == Resume("8")
    laptop.type("forget 10"), laptop.type("forget 10")
    assert laptop.sent[-1] == DiscardGame("8")


def test_enter_joins_our_table_if_another_laptop_has_already_restored_it(home):
    saved = saved_table()
    strangers, ours = (listing(n, f"Room {n}", "Ben", Phase.LOBBY, 2) for n in (1, 2))
    laptop = home(tables=[saved], listings=(strangers, replace(ours, origin=saved.table.id)))
    assert labels(laptop) == ["Room 2", "Room 1", "Open a table"]


def test_a_spectator_has_one_row_for_their_table_and_it_goes_back_to_watching(home):
    saved = saved_table(seat=None)
    strangers, ours = (listing(n, f"Room {n}", "Ben", Phase.LOBBY, 2) for n in (1, 2))
    laptop = home(tables=[saved], listings=(strangers, replace(ours, origin=saved.table.id)))
    assert labels(laptop) == ["Room 2", "Room 1", "Open a table"]
    assert laptop.control_set.items[0].value == "watching"
    laptop.type("")
    assert laptop.sent[-1] == Sit(spectate=True, back_to=saved)
