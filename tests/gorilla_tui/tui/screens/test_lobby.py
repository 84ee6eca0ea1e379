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
    SetOption,
    SetYoungest,
    WantSeat,
)
from net.model.table import Match
from tests.changing import table_with
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged

ANA, BEN, ZOE, COCO = (f"{seat:016x}" for seat in range(4))


@pytest.mark.parametrize(
    ("keys", "intent"),
    [
        (["enter"], Deal()),
        (["b"], AddBot()),
        (["down", "down", "enter", "up", "up", "enter"], SetYoungest(BEN)),
        (["1", "enter"], SetChild(ANA, True)),
        (["3", "right"], SetHeadStart(ZOE, 600)),
        (["1", "left"], SetHeadStart(ANA, 0)),
        (["4", "enter"], SetBotLevel(COCO, Level.SHARP)),
        (["4", "x"], Remove(COCO)),
        (["o", "3"], SetOption("turn_timer", 10)),
        (["o", "4"], SetOption("locked", True)),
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
        for pair in (("Zoé ▼", "Young child"), ("Coco ▼", "Level"), ("Options", "Turn timer")):
            for text in (*pair, "Back"):
                await sitter.click(text)
        await sitter.click("Add a bot")
        await sitter.click("Deal")
        assert sitter.sent[1:] == [
            SetChild(ZOE, False),
            SetBotLevel(COCO, Level.SHARP),
            SetOption("turn_timer", 10),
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
        await sitter.click_at(*(button := sitter.find("Deal")))
        await gallery.countdown(sitter)
        await sitter.click_at(*button)
        assert sitter.sent[1:] == [Sit(), Deal()]


@plays
async def test_the_result_leads_to_the_players_and_back(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.win(sitter)
        await sitter.press("down", "b", "escape")
        assert (sitter.sent[-1], sitter.screen) == (AddBot(), "Result")


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("won", [False, True])
@plays
async def test_the_options_that_are_on_are_shown_to_players_and_watchers(tmp_path, viewer, won):
    async with staged(tmp_path) as sitter:
        game = Evening(viewer=viewer)
        if won:
            game.arrange(seat0="red tiger").play("red tiger")
        await game.show(sitter, wait=5)
        assert not any(word in sitter.text for word in ("Match", "timer", "Locked"))
        game.table = table_with(game.table, match=Match(5), turn_timer=20, locked=True)
        await game.show(sitter)
        assert "Match: 5 wins · Turn timer: 20 s · Locked" in sitter.text


@plays
async def test_milliseconds_show_only_in_a_seats_own_choices(tmp_path):
    async with staged(tmp_path) as sitter:
        for shot in ("lobby", "who_did", "table", "spectator"):
            await gallery.GALLERY[shot](sitter)
            assert "child" in sitter.text and "500" not in sitter.text
            await gallery.go_home(sitter)
        await gallery.seat(sitter)
        assert "500 ms" in sitter.text


@plays
async def test_a_seats_menu_closes_when_its_player_leaves(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.seat(sitter)
        await Evening(("Ana", "Ben")).show(sitter)
        assert sitter.screen == "Lobby"


@plays
async def test_whoever_joins_during_the_result_is_seen(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.newcomer(sitter)
        assert "Grandma has joined" in sitter.text and sitter.text.count("Grandma") == 2


@plays
async def test_a_seats_menu_closes_when_we_are_no_longer_seated(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.seat(sitter)
        await Evening(viewer=None).show(sitter)
        assert sitter.screen == "Lobby"


@plays
async def test_two_clicks_that_waited_together_open_one_menu(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        lobby = sitter.app.screen
        for _ in range(2):
            lobby.call_later(lobby.run_action, "use('menu')")
        await sitter.settle()
        await sitter.press("escape")
        assert sitter.screen == "Lobby"


@plays
async def test_a_watcher_still_sees_the_options_during_the_game(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening(viewer=None).arrange()
        await game.show(sitter, table=table_with(game.table, match=Match(3)))
        assert "Match: 3 wins" in sitter.text
