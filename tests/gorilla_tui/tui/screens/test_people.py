"""Who is playing, and the editing of the standings, in the terminal."""

import pytest

from gorilla_tui.storage.settings import SettingsFile
from net.api.scene import Scene
from tests.gorilla_tui import gallery
from tests.gorilla_tui.gallery import add_people, add_standings
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import deal_cards_to, names_in_standings, unfinished


def names(sitter):
    return sorted(person.name for person in sitter.state.people.stored.people)


@plays
async def test_siblings_take_turns_by_keys_or_by_click_and_each_keeps_their_own(tmp_path):
    async with staged(tmp_path, settings={"child": True, "face": "lion"}) as sitter:
        ana = sitter.sent[-1]
        await sitter.press("p", "right", "enter", *"Ben", "enter", "enter", "f")
        ben = sitter.sent[-1]
        assert (ben.name, ben.child, ben.person != ana.person) == ("Ben", False, True)
        await sitter.press("p", "left", "enter")
        assert (sitter.sent[-1], sitter.screen) == (ana, "Home")
        await sitter.click("Ben")  # This is his card at home.
        await sitter.wait(1)
        await sitter.click("Ben")
        assert (sitter.sent[-1], sitter.screen) == (ben, "Home")
    async with staged(tmp_path, settings={}) as sitter:
        assert sitter.sent == [ben]


@plays
async def test_the_more_menu_opens_the_same_screen(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Change player")
        assert sitter.screen == "People"
        await sitter.press("escape")
        assert sitter.screen == "Home"


@pytest.mark.parametrize(("key", "is_child"), [("1", True), ("enter", False), ("escape", False)])
@plays
async def test_someone_new_is_asked_their_age_once(tmp_path, key, is_child):
    async with staged(tmp_path) as sitter:
        await sitter.press("p")
        await sitter.click("Someone new")
        await sitter.press(*"Léo", "enter")
        assert "Are you a young child?" in sitter.text
        await sitter.press(key)
        assert (sitter.screen, sitter.sent[-1].child) == ("Home", is_child)
        await sitter.press("p", "left", "enter", "p", "right", "enter")
        assert (sitter.screen, sitter.sent[-1].name) == ("Home", "Léo")


@plays
async def test_a_known_name_in_another_spelling_is_nobody_new(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.who_is_playing(sitter, ["Zoé"])
        await sitter.click("Someone new")
        await sitter.press(*"zoe", "enter")
        assert (sitter.screen, names(sitter)) == ("Home", ["Ana", "Zoé"])
        assert "Hello, Zoé!" in sitter.text


@pytest.mark.parametrize("in_settings", [False, True])
@plays
async def test_a_corrected_name_keeps_everything_that_the_person_had(tmp_path, in_settings):
    async with staged(tmp_path, settings={"name": "Jhon", "level": 4, "child": True}) as sitter:
        await gallery.win(sitter)
        await sitter.tell(Scene())
        add_standings(sitter.state, ["Jhon", "Mei"])
        id = sitter.state.player.person.id
        await (gallery.name(sitter) if in_settings else sitter.press("p", "r"))
        await sitter.press(*"John", "enter", "escape", "i")
        assert "John" in sitter.text and "Jhon" not in sitter.text
    async with staged(tmp_path, settings={}) as sitter:
        (john,) = sitter.state.people.stored.people
        assert (john.id, john.level, john.child, john.score.wins) == (id, 4, True, 1)
        assert "Hello, John!" in sitter.text


@plays
async def test_a_siblings_name_is_refused_with_the_reason(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.who_is_playing(sitter, ["Zoé"])
        await sitter.press("r", *"zoe", "enter")
        assert "Someone else here is already called zoe." in sitter.text
        assert (sitter.screen, names(sitter)) == ("Prompt", ["Ana", "Zoé"])


@plays
async def test_forgetting_asks_first_and_enter_says_no(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.forget(sitter)
        assert "Forget Ben?" in sitter.text
        await sitter.press("enter")
        assert names(sitter) == ["Ana", "Ben", "Zoé"]
        await sitter.press("x", "y")
        assert (sitter.screen, names(sitter)) == ("People", ["Ana", "Zoé"])
        assert "Ben" not in sitter.text


@plays
async def test_someone_who_holds_cards_is_kept_and_the_reason_stays_until_a_key(tmp_path):
    async with staged(tmp_path) as sitter:
        deal_cards_to(sitter.state, sitter.state.player.person)
        await sitter.press("p", "x", "y")
        await sitter.wait(30)
        assert "Ana still holds cards at a table." in sitter.text and names(sitter) == ["Ana"]
        await sitter.press("right")
        assert "still holds" not in sitter.text


@plays
async def test_forgetting_the_player_asks_who_plays_now_and_outlasts_a_restart(tmp_path):
    async with staged(tmp_path) as sitter:
        add_standings(sitter.state, ["Ana", "Mei"])
        await gallery.who_is_playing(sitter, ["Ben"])
        await sitter.press("x", "y")
        assert (sitter.screen, sitter.sent[-1].person) == ("People", "")
        assert SettingsFile(tmp_path / "settings.toml").values.everyone == {}
        await sitter.press("enter")
        assert "Hello, Ben!" in sitter.text
    async with staged(tmp_path, settings={}) as sitter:
        sitter.state.standings.count_saved_games()
        assert (names(sitter), names_in_standings(sitter.state)) == (["Ben"], ["Mei"])


@plays
async def test_the_highlight_stays_on_a_person_whom_a_new_name_moves(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.who_is_playing(sitter, ["Ben"])
        await sitter.press("r", *"Zed", "enter", "x")
        assert "Forget Zed?" in sitter.text


@plays
async def test_nobody_goes_back_home_without_a_player(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("p", "x", "y", "escape")
        assert "What is your name?" in sitter.text


@plays
async def test_the_last_person_can_be_forgotten_and_someone_new_can_start(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("p", "x", "y", "x", "r", "enter", *"Léo", "enter", "enter")
        assert (sitter.screen, names(sitter)) == ("Home", ["Léo"])


@plays
async def test_people_are_in_the_order_of_a_dictionary(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.who_is_playing(sitter, ["Zoé", "Émile", "bob"])
        in_order = sorted(names(sitter), key=sitter.find)
        assert in_order == ["Ana", "bob", "Émile", "Zoé"]


@plays
async def test_many_people_are_reached_page_by_page(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.many_people(sitter)
        assert "Tom" not in sitter.text
        await sitter.click("More")
        assert "Someone new" in sitter.text and "Ana" not in sitter.text
        await sitter.wait(1)
        await sitter.click("Previous")
        await sitter.press("up", "up", "down", "down", "enter")
        assert "Hello, Tom!" in sitter.text


@plays
async def test_each_person_is_offered_only_their_own_games(tmp_path):
    async with staged(tmp_path) as sitter:
        add_people(sitter.state, ["Ben"])
        games = unfinished("a", "Ana", ["Mei"], 0), unfinished("b", "Ben", ["Idris"], 0)
        await sitter.tell(Scene(unfinished=games))
        assert "Go on with Mei" in sitter.text and "Idris" not in sitter.text
        await sitter.press("p", "right", "enter")
        assert "Go on with Idris" in sitter.text and "Mei" not in sitter.text


@plays
async def test_a_visitor_is_removed_from_the_standings_only_after_a_yes(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.edit_standings(sitter, ["Ana", "Mei", "Idris"])
        await sitter.press("1", "enter")
        assert names_in_standings(sitter.state) == ["Ana", "Idris", "Mei"]
        await sitter.press("x", "1", "y")
        assert (sitter.screen, "Idris" in sitter.text) == ("Standings", False)
        assert names_in_standings(sitter.state) == ["Ana", "Mei"]


@plays
async def test_starting_the_standings_afresh_keeps_the_levels(tmp_path):
    async with staged(tmp_path, settings={"level": 4}) as sitter:
        await gallery.edit_standings(sitter)
        await sitter.choose("Start afresh", "Yes")
        assert "No games yet" in sitter.text and "Remove" not in sitter.text
        assert sitter.state.player.person.level == 4
