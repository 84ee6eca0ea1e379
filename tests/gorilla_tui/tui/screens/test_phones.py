import time

import pytest
from msgspec.structs import replace
from rich.color_triplet import ColorTriplet

from gorilla_tui.state.phones import InvitePhones, PhonesStatus
from net.api.intents import Leave, Resume, Sit
from net.api.scene import Scene, UnfinishedGame
from net.model.actions import CancelDeal, Deal
from tests.changing import table_with
from tests.gorilla_tui import gallery
from tests.gorilla_tui.gallery import INVITATION
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import StagedLaptop, saved_table, unfinished


@plays
async def test_the_lobby_offers_a_phone_and_nothing_is_asked_until_then(tmp_path):
    asked = []
    async with staged(tmp_path, ask_phones=asked.append) as sitter:
        await gallery.lobby(sitter)
        assert asked == []
        await sitter.click("Add a phone")
        await sitter.invited(INVITATION)
        assert asked == [InvitePhones()]
        assert all(text in sitter.text for text in (INVITATION.url, "✓ Zoé", "asleep"))
        await sitter.press("enter")
        assert sitter.sent_of(Deal)
        await Evening().deal().show(sitter)
        assert sitter.screen == "Table"


@plays
async def test_a_solo_game_offers_no_phone(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Evening().scene(solo=True))
        await sitter.press("a")
        assert (sitter.screen, "phone" in sitter.text) == ("Lobby", False)


@plays
async def test_the_flag_shows_the_code_from_the_start_and_only_once(tmp_path):
    asked = []
    options = {"first": Sit(spectate=True), "inviting": True, "ask_phones": asked.append}
    async with staged(tmp_path, **options) as sitter:
        await sitter.tell(Scene(joining=True))
        await sitter.tell(Evening(viewer=None).scene())
        assert (sitter.screen, asked[0]) == ("AddPhone", InvitePhones(later=True))
        await sitter.press("escape")
        assert sitter.screen == "Lobby"


@pytest.mark.parametrize("look", ["full", "sixteen", "mono", "ascii"])
@pytest.mark.parametrize("theme", ["dark", "light"])
@plays
async def test_the_code_is_black_on_white_in_every_look(tmp_path, look, theme):
    settings = {"look": look, "theme": theme}
    async with staged(tmp_path, settings=settings, no_colour=look == "mono") as sitter:
        await gallery.phones(sitter)
        with sitter.app._context():
            filters = sitter.app.get_line_filters()
        row = next(row for row in sitter.rows if row.text[:36].count("▄") > 4).crop(4, 33)
        for each in filters:
            row = row.apply_filter(each, None)
        inks = {ink.triplet for cell in row for ink in (cell.style.color, cell.style.bgcolor)}
        assert inks == {ColorTriplet(0, 0, 0), ColorTriplet(255, 255, 255)}
        assert "▄" in row.text


@plays
async def test_the_code_says_when_a_lock_or_no_network_keeps_phones_out(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.phones(sitter)
        scene = sitter.state.table.scene
        await sitter.tell(replace(scene, table=table_with(scene.table, locked=True)))
        assert "This table is locked" in sitter.text
        await sitter.invited(PhonesStatus("http://127.0.0.1:47480"))
        assert "Phones need this laptop" in sitter.text
        await sitter.press("t")
        assert "guest network" in sitter.text


@plays
async def test_the_address_on_a_vpn_is_shown_beside_the_code(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.phones(sitter)
        assert "VPN" not in sitter.text
        await sitter.tell(replace(sitter.state.table.scene, vpn_address="10.8.0.1"))
        assert "http://10.8.0.1:47480" in sitter.text


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
@plays
async def test_leaving_first_names_who_would_drop(tmp_path, key):
    async with staged(tmp_path) as sitter:
        await gallery.phones(sitter)
        await sitter.press("escape", key)
        assert "Ben, Zoé and TV are here" in sitter.text
        assert (sitter.sent_of(Leave), sitter.app.return_code) == ([], None)


@plays
async def test_home_offers_the_game_that_only_phones_were_playing(tmp_path):
    saved = saved_table(seat=None, commitment=b"sealed")
    async with staged(tmp_path) as sitter:
        game = UnfinishedGame("g", "Laptop", (), saved.saved_at, table=saved.table, watching=True)
        await sitter.tell(Scene(unfinished=(game,), saved_tables=(saved,)))
        assert "Go on with Ana, Ben and Zoé" in sitter.text and "on phones" in sitter.text
        await sitter.press("enter")
        assert sitter.sent_of(Resume) == [Resume("g")]


@plays
async def test_the_code_shows_at_home_and_stays_when_enter_opens_a_table(tmp_path):
    asked = []
    async with staged(tmp_path, ask_phones=asked.append) as sitter:
        await sitter.press("a")
        await sitter.invited(PhonesStatus("http://192.168.1.20:47480", not_at_table=("Léo",)))
        assert (asked, sitter.sent_of(Sit), sitter.screen) == ([InvitePhones()], [], "AddPhone")
        assert "Léo" in sitter.text and "Open a table" in sitter.text
        await sitter.press("enter")
        await gallery.lobby(sitter)
        assert (sitter.sent_of(Sit), sitter.screen) == ([Sit()], "AddPhone")


@plays
async def test_the_page_can_be_opened_in_this_laptops_browser(tmp_path, monkeypatch):
    opened, phones_status = [], PhonesStatus("http://192.168.1.20:47480")
    monkeypatch.setattr("gorilla_tui.state.controls.menus.open_in_browser", opened.append)
    async with staged(tmp_path) as sitter:
        await sitter.press("a")
        await sitter.invited(phones_status)
        await sitter.press("v")
        await sitter.click("Open here")
    StagedLaptop(tmp_path / "plain", Scene(), phones_status).type("v")
    assert opened == [phones_status.url] * 3


@plays
async def test_the_code_stays_for_a_latecomer_and_a_countdown_is_stopped_from_it(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("a")
        game = Evening(viewer=None).deal()
        late = replace(game.table.spectators[0], wants_seat=True)
        await sitter.tell(game.scene(table=replace(game.table, spectators=(late,))))
        await gallery.countdown(sitter)
        await sitter.press("escape")
        assert (sitter.screen, sitter.sent[-1]) == ("AddPhone", CancelDeal())


@plays
async def test_the_lobby_names_whoever_is_playing_alone(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().show(sitter)
        await sitter.invited(PhonesStatus(playing_alone=("Léo", "Mia")))
        assert "Playing alone: Léo, Mia" in sitter.text


@plays
async def test_enter_beside_the_code_opens_a_table_and_never_resumes_a_game_alone(tmp_path):
    async with staged(tmp_path) as sitter:
        game = unfinished("g", "Ana", ["Kiwi", "Mimi"], time.time(), solo=True)
        await sitter.tell(Scene(unfinished=(game,)))
        assert sitter.app.screen.control_set.items[0].does == Resume("g")
        await sitter.press("a", "enter")
        assert (sitter.sent_of(Sit), sitter.sent_of(Resume)) == ([Sit()], [])
