import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from engine.bots import Level
from gorilla_tui.storage.settings import SettingsFile
from net.api.intents import Discard, Leave, PlaySolo, Resume, SetProfile, Sit
from net.api.scene import Scene, Unfinished
from net.model.actions import (
    AddBot,
    CancelDeal,
    Deal,
    Remove,
    SetBotLevel,
    SetChild,
    SetHeadStart,
    SetLocked,
    SetTurnTimer,
    SetYoungest,
    WantSeat,
)
from net.model.table import Phase
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged

ANA, BEN, ZOE, COCO = (f"{seat:016x}" for seat in range(4))


@plays
async def test_enter_opens_a_table_when_none_is_listed(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("enter")
        assert sitter.sent == [SetProfile("Ana"), Sit()]


@plays
async def test_the_highlight_stays_on_its_table_when_the_list_changes(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.home(sitter)
        await sitter.press("down")
        listed = sitter.app.sitting.scene.listings
        newcomer = gallery.listing(9, "Attic", "Idris", Phase.LOBBY, 1)
        await sitter.tell(Scene(listings=(newcomer, *listed)))
        await sitter.press("enter", "w")
        assert sitter.sent[1:] == [Sit(table_id=ZOE), Sit(table_id=ZOE, spectate=True)]


@plays
async def test_an_unfinished_game_can_be_resumed_or_forgotten(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(unfinished=(Unfinished("g", "Ana", ("Ana", "Ben"), 0),)))
        await sitter.click("Go on with Ben")
        await sitter.press("x", "enter")
        assert sitter.sent[1:] == [Resume("g")]
        await sitter.press("x", "y")
        assert sitter.sent[-1] == Discard("g")


@plays
async def test_one_key_plays_against_bots_and_a_named_table_is_separate(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("s", "n", *"Den", "enter")
        assert sitter.sent[1:] == [PlaySolo(), Sit(name="Den")]


@plays
async def test_a_typed_address_is_checked_then_remembered(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.address(sitter)
        assert "is not an address" in sitter.text
        await sitter.press(*".7:99", "enter")
    async with staged(tmp_path) as sitter:
        await sitter.press("a", "enter")
        assert sitter.sent[-1] == Sit(address=("192.168.1.7", 99))


@plays
async def test_the_doctor_is_one_key_away(tmp_path):
    diagnosis = SimpleNamespace(verdict="no-network", advice="Turn the Wi-Fi on.")
    with patch("gorilla_tui.doctor.diagnosis.diagnose", return_value=diagnosis) as diagnose:
        async with staged(tmp_path, interface="127.0.0.1") as sitter:
            await sitter.press("d")
            await sitter.see("Turn the Wi-Fi on.")
    diagnose.assert_called_once_with(None, "127.0.0.1")


@plays
async def test_the_doctor_tries_an_address_typed_today_but_not_a_remembered_one(tmp_path):
    SettingsFile(tmp_path / "settings.toml").change(address="10.0.0.9")
    with patch("gorilla_tui.doctor.diagnosis.diagnose") as diagnose:
        diagnose.side_effect = lambda address, _: SimpleNamespace(advice=f"Tried {address}")
        async with staged(tmp_path) as sitter:
            await sitter.press("d")
            await sitter.see("Tried None")
            await sitter.press("a", "enter", "d")
            await sitter.see("Tried ('10.0.0.9', 47474)")


@plays
async def test_a_setting_applies_at_once_and_is_saved(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("o", "a", "l", "l")
        assert "Réglages" in sitter.text
    saved = SettingsFile(tmp_path / "settings.toml").values
    assert (saved.animation, saved.language) == (False, "fr")


@pytest.mark.parametrize(
    ("keys", "intent"),
    [
        (["enter"], Deal()),
        (["b"], AddBot()),
        (["down", "y"], SetYoungest(BEN)),
        (["c"], SetChild(ANA, True)),
        (["down", "down", "right"], SetHeadStart(ZOE, 600)),
        (["left"], SetHeadStart(ANA, 0)),
        (["up", "up", "v"], SetBotLevel(COCO, Level.SHARP)),
        (["up", "up", "x"], Remove(COCO)),
        (["t"], SetTurnTimer(10)),
        (["l"], SetLocked(True)),
        (["w"], WantSeat(False)),
        (["q"], Leave()),
    ],
)
@plays
async def test_each_key_in_the_lobby_sends_its_intent(tmp_path, keys, intent):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        await sitter.press(*keys)
        assert sitter.sent[1:] == [intent]


@plays
async def test_the_lobby_works_by_mouse(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        for text in ("[✓]", "normal", "Turn timer", "Add a bot", "Deal"):
            await sitter.click(text)
        assert sitter.sent[1:] == [
            SetChild(ZOE, False),
            SetBotLevel(COCO, Level.SHARP),
            SetTurnTimer(10),
            AddBot(),
            Deal(),
        ]


@plays
async def test_the_countdown_is_cancelled_by_escape_and_never_by_enter(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.countdown(sitter)
        await sitter.wait(1)
        assert "Dealing in 2" in sitter.text
        await sitter.press("enter", "escape")
        assert sitter.sent[1:] == [CancelDeal()]


@plays
async def test_a_double_click_neither_cancels_its_deal_nor_reaches_the_next_screen(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.click_at(40, 12)
        await gallery.lobby(sitter)
        await sitter.click_at(40, 12)
        await sitter.click("Deal")
        await gallery.countdown(sitter)
        await sitter.click("Wait!")
        assert sitter.sent[1:] == [Sit(), Deal()]


@plays
async def test_the_result_leads_to_the_options_and_back(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.win(sitter)
        await sitter.press("o", "b", "escape")
        assert (sitter.sent[-1], sitter.screen) == (AddBot(), "Result")


@plays
async def test_a_replay_steps_both_ways_plays_and_jumps_to_a_race(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.replays(sitter, gallery.NAMES)
        await sitter.press("enter", "right", "right", "left")
        assert " 2/" in sitter.text
        await sitter.press("enter")
        await sitter.wait(1)
        assert " 3/" in sitter.text
        await sitter.press("down")
        assert "Photo finish" in sitter.text
        assert "The deal matches" in sitter.text


@plays
async def test_a_replay_that_fails_its_audit_says_so(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.replay_race(sitter)
        assert "does NOT match" in sitter.text


@plays
async def test_a_damaged_replay_is_named(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "torn.gorilla").write_bytes(b"not a game at all")
    async with staged(tmp_path) as sitter:
        await sitter.press("r")
        assert "torn.gorilla" in sitter.text


@plays
async def test_enter_goes_on_with_yesterdays_game_but_not_an_old_or_solo_one(tmp_path):
    async with staged(tmp_path) as sitter:
        for days, solo in ((1, False), (5, False), (1, True)):
            game = Unfinished("g", "Ana", ("Ana", "Ben"), time.time() - days * 86400, solo)
            await sitter.tell(Scene(unfinished=(game,)))
            await sitter.press("enter")
        assert sitter.sent[1:] == [Resume("g"), Sit(), Sit()]


@plays
async def test_asking_for_a_persons_level_says_why_not(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        await sitter.press("v")
        assert "Only a bot has a level." in sitter.text
