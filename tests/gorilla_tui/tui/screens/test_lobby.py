import pytest

from engine.bots import Level
from net.api.intents import Leave, Sit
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
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged

ANA, BEN, ZOE, COCO = (f"{seat:016x}" for seat in range(4))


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
        await sitter.press("enter")
        assert sitter.sent[1:] == []
        await sitter.press("escape")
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
async def test_asking_for_a_persons_level_says_why_not(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        await sitter.press("v")
        assert "Only a bot has a level." in sitter.text
