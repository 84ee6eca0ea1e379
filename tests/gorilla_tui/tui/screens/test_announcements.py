"""Nothing happens to a player without the screen saying who did it, or where the others are."""

import pytest
from msgspec.structs import replace

from gorilla_tui.state.table_state import ANNOUNCEMENT_SECONDS
from gorilla_tui.text.language import languages
from net.api.intents import GoOnWithout, JoinThem
from net.api.scene import (
    Changed,
    OptionChanged,
    Problem,
    ProblemKind,
    Scene,
    TablesMerged,
    TooOften,
)
from net.model.actions import PlayCard, SetOption
from net.model.changes import TableChange
from net.model.options import TableOptions
from net.model.table import Request
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening, every_option_change
from tests.gorilla_tui.sitter import plays, staged

LONG = ("A" * 16, "B" * 16, "C" * 16)
BY_NOBODY = (TableChange.BOT_MOVED, TableChange.TOO_LONG)


@pytest.mark.parametrize(
    ("shot", "language"),
    [(shot, "en") for shot in ("countdown", "pause", "spectator", "win")]
    + [(shot, language) for shot in ("lobby", "table") for language in languages()],
)
@plays
async def test_every_screen_of_a_table_says_who_did_each_thing(tmp_path, shot, language):
    async with staged(tmp_path, settings={"language": language}) as sitter:
        await gallery.GALLERY[shot](sitter)
        scene, lines = sitter.state.table.scene, set()
        changes = [Changed(kind, LONG[:1], LONG[1], 1000) for kind in TableChange]
        changes += every_option_change(LONG[0])
        for change in changes:
            await sitter.tell(scene, change)
            start = [*sitter.state.table.announcements.values()][-1].text[:20].split("\xa0")[0]
            (line,) = (row.text for row in sitter.rows if start in row.text)
            is_by_nobody = getattr(change, "kind", None) in BY_NOBODY
            assert "…" not in line and (LONG[0] in line or is_by_nobody)
            lines.add(line)
        assert len(lines) == len(changes)
        await sitter.wait(ANNOUNCEMENT_SECONDS)
        assert LONG[0] not in sitter.text


@plays
async def test_a_pause_names_its_player_once(tmp_path):
    async with staged(tmp_path, (120, 40)) as sitter:
        await gallery.GALLERY["pause"](sitter)
        await sitter.tell(sitter.state.table.scene, Changed(TableChange.PAUSED, ("Ben",)))
        assert sitter.text.count("Ben has paused the game.") == 1


@plays
async def test_what_is_done_to_us_is_not_buried_by_what_follows(tmp_path):
    async with staged(tmp_path) as sitter:
        scene = Evening().scene()
        for ms in (100, 200):
            await sitter.tell(scene, Changed(TableChange.HEAD_START, ("Ben",), "Ana", ms))
        await sitter.wait(1)
        await sitter.tell(scene, OptionChanged("Ben", "locked", TableOptions(locked=True)))
        assert "Ben changes Ana's head start." in sitter.text
        await sitter.wait(ANNOUNCEMENT_SECONDS - 1)
        assert "Ben locks the table." in sitter.text


@pytest.mark.parametrize(("turn", "says"), [(0, "Your turn!"), (2, "Zoé's turn")])
@plays
async def test_a_request_to_remove_someone_never_hides_the_turn(tmp_path, turn, says):
    async with staged(tmp_path) as sitter:
        game = Evening().arrange(turn=turn)
        game.table = replace(
            game.table, requests=(Request(*(m.id for m in game.table.seats[1:3])),)
        )
        await game.show(sitter)
        assert "Ben asks to remove Zoé" in sitter.text and says in sitter.text


@plays
async def test_a_link_too_bad_to_be_fair_is_announced_beside_the_turn(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.bad_link(sitter)
        assert "Zoé's turn · Ben's Wi-Fi is too slow" in sitter.text


@plays
async def test_the_removed_are_told_who_did_it(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        await sitter.tell(Scene(), Problem(ProblemKind.REMOVED, sent_home=True, by=("Ben", "Zoé")))
        assert "Ben and Zoé have removed you" in sitter.text


@plays
async def test_who_started_the_countdown_is_not_told_over_the_game(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Evening().scene(), Changed(TableChange.DEAL, ("Ben",)))
        assert "Ben starts the countdown" in sitter.text
        await Evening().deal().show(sitter)
        assert "countdown" not in sitter.text


@plays
async def test_a_failed_deal_names_the_laptop_that_failed_it(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Evening().scene(), Problem(ProblemKind.DEAL_FAILED, by=("Ben",)))
        assert "Ben's laptop did not get its cards" in sitter.text


@plays
async def test_the_end_of_a_missed_game_is_still_told_in_the_lobby(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Scene(joining=True), Problem(ProblemKind.GAME_ENDED))
        await sitter.tell(Evening().scene(), TablesMerged("Ben"))
        assert sitter.screen == "Lobby"
        assert "ended while you were away" in sitter.text and "joined Ben's" in sitter.text


@plays
async def test_pausing_too_often_says_how_long_to_wait(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(Evening().arrange().scene(), TooOften(1089.5))
        assert "again in 90 s" in sitter.text


@pytest.mark.parametrize("keys", ["o1", "mo1"])
@plays
async def test_the_turn_timer_is_switched_on_during_a_game(tmp_path, keys):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        await sitter.press(*keys)
        assert sitter.sent[1:] == [SetOption("turn_timer", 10)]


@plays
async def test_the_first_advice_is_to_wake_the_missing_laptop(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.asleep(sitter)
        assert sitter.find("Open Ben's laptop")[1] < sitter.find("New game")[1]
        await sitter.press("enter", "z")
        assert sitter.sent[1:] == [GoOnWithout()]


@plays
async def test_enter_joins_the_others_only_while_our_game_cannot_go_on(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.left_behind(sitter)
        assert "Ben and Zoé are playing on" in sitter.text
        await sitter.press("enter")
        assert sitter.sent[1:] == [JoinThem()]
        await gallery.apart(sitter)
        assert "Grandma is at another table." in sitter.text and "Your turn!" in sitter.text
        await sitter.press("enter", "j")
        await sitter.click("Join them")
        assert [type(intent) for intent in sitter.sent[2:]] == [PlayCard, JoinThem, JoinThem]


@plays
async def test_a_win_with_the_cards_of_someone_who_left_is_the_bots(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening().arrange(seat0="red tiger").play("red tiger")
        await game.show(sitter, wait=0.5, bot_won="Kiwi")
        for screen in ("Table", "Result"):
            assert sitter.screen == screen
            assert "Kiwi wins, with Ana's cards!" in sitter.text
            assert "Ana wins" not in sitter.text and "You win" not in sitter.text
            await sitter.wait(2)
        assert (sitter.state.player.score.games, sitter.state.player.score.wins) == (1, 0)
