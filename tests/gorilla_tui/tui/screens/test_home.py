import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from textual import events

from gorilla_tui.state.solo_levels import game_at
from gorilla_tui.storage.settings import SettingsFile
from net.api.intents import DiscardGame, Resume, Sit
from net.api.scene import Scene
from net.model.table import Phase
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import unfinished


@plays
async def test_enter_opens_a_table_when_none_is_listed(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("enter")
        assert sitter.sent == [sitter.state.player.profile, Sit()]


@plays
async def test_the_highlight_stays_on_its_table_when_the_list_changes(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.home(sitter)
        await sitter.press("down")
        listed = sitter.state.table.scene.listings
        newcomer = gallery.listing(9, "Attic", "Idris", Phase.LOBBY, 1)
        await sitter.tell(Scene(listings=(newcomer, *listed)))
        await sitter.press("enter", "m", "w", "3")
        office = listed[1].id
        assert sitter.sent[1:] == [Sit(table_id=office), Sit(table_id=office, spectate=True)]


@plays
async def test_an_unfinished_game_can_be_resumed_or_forgotten(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(unfinished=(unfinished("g", "Ana", ["Ben"], 0),)))
        await sitter.click("Go on with Ben")
        await sitter.press("m", "x", "enter", "enter")
        assert sitter.sent[1:] == [Resume("g")]
        await sitter.press("m", "x", "1", "y")
        assert sitter.sent[-1] == DiscardGame("g")


@plays
async def test_playing_alone_starts_at_our_level_and_a_named_table_is_separate(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("s", "enter")
        await sitter.choose("More", "A table with a name")
        await sitter.press(*"Den", "enter")
        assert sitter.sent[1:] == [game_at(1), Sit(name="Den")]


@plays
async def test_the_doctor_is_one_key_away(tmp_path):
    diagnosis = SimpleNamespace(advice="Turn the Wi-Fi on.")
    with patch("gorilla_tui.doctor.diagnosis.diagnose", return_value=diagnosis) as diagnose:
        async with staged(tmp_path, interface="127.0.0.1") as sitter:
            await sitter.press("t")
            await sitter.see("Turn the Wi-Fi on.")
    diagnose.assert_called_once_with(None, "127.0.0.1")


@plays
async def test_the_doctor_tries_an_address_typed_today_but_not_a_remembered_one(tmp_path):
    SettingsFile(tmp_path / "settings.toml").change(address="10.0.0.9")
    with patch("gorilla_tui.doctor.diagnosis.diagnose") as diagnose:
        diagnose.side_effect = lambda address, _: SimpleNamespace(advice=f"Tried {address}")
        async with staged(tmp_path) as sitter:
            await sitter.press("t")
            await sitter.see("Tried None")
            await sitter.choose("Type an address")
            await sitter.press("enter", "t")
            await sitter.see("Tried ('10.0.0.9', 47474)")


@plays
async def test_a_setting_applies_at_once_and_is_saved(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Settings", "Animation", "Language", "Français")
        assert "Jouer en solo" in sitter.text
    saved = SettingsFile(tmp_path / "settings.toml").values
    assert (saved.animation, saved.language) == (False, "fr")


@plays
async def test_enter_goes_on_with_yesterdays_game_alone_or_not_but_not_with_an_old_one(tmp_path):
    async with staged(tmp_path) as sitter:
        for days, solo in ((1, False), (5, False), (1, True)):
            game = unfinished("g", "Ana", ["Ben"], time.time() - days * 86400, solo=solo)
            await sitter.tell(Scene(unfinished=(game,)))
            await sitter.press("enter")
        assert sitter.sent[1:] == [Resume("g"), Sit(), Resume("g")]


@plays
async def test_a_long_list_scrolls_by_key_and_wheel_and_answers_a_click(tmp_path):
    tables = tuple(gallery.listing(n, f"Room {n}", "Mei", Phase.LOBBY, 1) for n in range(20))
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(listings=tables))
        assert "Room 9" not in sitter.text
        await sitter.press(*["down"] * 9)
        assert "► " in next(row.text for row in sitter.rows if "Room 9" in row.text)
        for _ in range(3):
            await sitter.mouse(events.MouseScrollDown, *sitter.find("Room"))
        await sitter.see("Room 12")
        await sitter.click("Room 12")
        assert sitter.sent[-1] == Sit(table_id=tables[12].id)


@pytest.mark.parametrize("look", ["full", "sixteen", "mono"])
@plays
async def test_the_choice_under_the_mouse_stands_out_and_answers_a_click(tmp_path, look):
    async with staged(tmp_path, settings={"look": look}) as sitter:
        await sitter.choose("More", "Settings")
        x, y = sitter.find("Animation")
        before = sitter.style_at(x, y)
        await sitter.mouse(events.MouseMove, x, y)
        assert sitter.style_at(x, y) not in (before, sitter.style_at(*sitter.find("Name")))
        await sitter.click_at(x, y)
        assert not sitter.state.player.animated


@plays
async def test_a_click_beside_a_menu_closes_it_and_one_on_the_hint_asks_the_doctor(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Settings")
        await sitter.click_at(1, 12)
        assert sitter.screen == "Home"
        with patch("gorilla_tui.doctor.diagnosis.diagnose") as diagnose:
            diagnose.return_value.advice = "All is well."
            await sitter.click("Press T")
            await sitter.see("All is well.")
        await sitter.press("down", "enter")
        assert sitter.screen == "Prompt"


@plays
async def test_the_settings_stay_open_while_the_scene_changes_but_a_menu_does_not(tmp_path):
    async with staged(tmp_path) as sitter:
        for opened, screen in ((["Settings"], "ControlMenu"), ([], "Table")):
            await gallery.lobby(sitter)
            await sitter.press("m")
            await sitter.choose(*opened)
            await gallery.table(sitter)
            assert sitter.screen == screen
            await gallery.go_home(sitter)


@plays
async def test_a_french_keyboards_unshifted_digits_pick_their_row(tmp_path):
    tables = tuple(gallery.listing(n, f"Room {n}", "Mei", Phase.LOBBY, 1) for n in range(1, 10))
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(listings=tables))
        for character in "&é\"'(-è_ç" + "§!É":
            await sitter.press("m", "w", character)
        assert [int(sit.table_id, 16) for sit in sitter.sent[1:]] == [*range(1, 10), 6, 8, 2]


@plays
async def test_ctrl_l_paints_every_cell_again(tmp_path):
    async with staged(tmp_path) as sitter:
        for opening in ((), ("m",), ("down", "enter")):
            await sitter.press(*opening)
            with patch.object(sitter.app, "_display") as display:
                await sitter.press("ctrl+l")
            _screen, repaint = display.call_args.args
            assert repaint.region == sitter.app.size.region


@plays
async def test_the_rows_of_home_and_of_a_menu_grow_and_shrink_with_the_window(tmp_path):
    async with staged(tmp_path) as sitter:
        for opening, rows, heights in (
            ((), ("Play alone", "Learn"), (1, 2, 4, 2, 1)),
            (("m",), ("Rules", "Standings"), (1, 1, 3, 2, 1)),
        ):
            await sitter.press(*opening)
            sizes = (80, 24), (120, 30), (200, 55), (200, 36), (80, 24)
            for size, height in zip(sizes, heights, strict=True):
                await sitter.resize(*size)
                upper, lower = (sitter.find(row)[1] for row in rows)
                assert lower - upper == height, size


@plays
async def test_a_click_on_a_tall_row_chooses_it(tmp_path):
    async with staged(tmp_path, (200, 55)) as sitter:
        await sitter.click("More")
        await sitter.click("Rules")
        await sitter.click("The monkey")
        assert "The next player misses their turn." in sitter.text
