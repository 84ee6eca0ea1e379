import time

import pytest
from msgspec.structs import replace

from gorilla_tui.plain.descriptions import prompt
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


def ids(laptop):
    return [row.id for row in laptop.control_set.items]


def test_a_command_that_asks_for_a_table_never_goes_back_to_a_game_alone():
    assert going(games=[game(solo=True)]) == Sit()


@pytest.mark.parametrize("solo", [True, False])
@pytest.mark.parametrize(("ago", "is_first"), [(47 * HOUR, True), (49 * HOUR, False)])
def test_enter_goes_on_with_an_unfinished_game_for_two_days(home, solo, ago, is_first):
    laptop = home([game(ago, solo=solo)])
    assert ids(laptop) == (["resume g", "open"] if is_first else ["open", "resume g"])
    assert prompt(laptop.state)[0].startswith("Enter: Go on with Ben") == is_first
    laptop.type("")
    assert laptop.sent[-1] == (Resume("g") if is_first else Sit())


def test_what_was_left_recently_comes_ahead_of_a_new_table_with_the_newest_first(home):
    table, its_row = saved_table(HOUR), f"resume {'a' * 16}"
    assert ids(home([game(DAY)], [table])) == [its_row, "resume g", "open"]
    assert ids(home([game(solo=True)], [table])) == ["resume g", its_row, "open"]


def test_many_games_alone_do_not_push_a_tables_game_off_the_list(home):
    alone = [game(minutes * 60, id=f"{minutes}", solo=True) for minutes in range(3)]
    assert ids(home([*alone, game(DAY)])) == ["resume 0", "resume g", "open"]


def test_a_table_that_answers_comes_ahead_of_a_game_alone(home):
    laptop = home([game(solo=True)], listings=(listing(1, "Den", "Ben", Phase.LOBBY, 2),))
    assert labels(laptop) == ["Den", "Go on with Ben", "Open a table"]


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
    assert ids(laptop) == ["resume 0", "resume 1", "open"]
    older = home([games[0], *games[3:]], [saved_table(6 * DAY, match=MATCH)])
    assert ids(older) == ["resume 0", "open", f"resume {'a' * 16}"]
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
