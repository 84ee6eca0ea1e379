import pytest

from gorilla_tui.state.lessons import ADMIRE_SECONDS, LESSONS, SUSPENSE_SECONDS
from gorilla_tui.state.solo_levels import game_at
from gorilla_tui.tui.widgets.board import PracticeBoard
from gorilla_tui.tui.widgets.reveal import SHOUT
from tests.gorilla_tui.sitter import plays, staged

SLAP_LESSON = [lesson.control for lesson in LESSONS].index("slap")
KEYS = {"card": "enter", "draw": "enter", "slap": "space", "catch": "c", "call": "g"}
ARROWS = {"| <- |": "left", "| -> |": "right"}


async def follow_the_arrow_keys(sitter):
    """Presses the arrow key that the ASCII look draws, if it draws one, and returns its name."""
    keys = [key for cap, key in ARROWS.items() if cap in sitter.text]
    await sitter.press(*keys)
    return keys


@plays
async def test_the_practice_round_is_finished_by_pressing_each_key_that_it_shows(tmp_path):
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await sitter.press("l")
        for lesson in LESSONS:
            assert lesson.task[:20] in sitter.text
            if KEYS[lesson.control] == "space":
                await sitter.wait(SUSPENSE_SECONDS)
                await sitter.wait(0.5)
            await follow_the_arrow_keys(sitter)
            await sitter.press(KEYS[lesson.control])
            if SHOUT in sitter.text:  # our own gorilla: the bots race
                await sitter.wait(3)
            await sitter.wait(1)
            assert lesson.praise[:20] in sitter.text
            await sitter.wait(ADMIRE_SECONDS - 1)
        await sitter.press("s")
        assert sitter.sent[1:] == [game_at(1)]


@plays
async def test_each_lesson_points_at_its_card_and_shows_its_key(tmp_path):
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await sitter.press("l", "left")
        card = sitter.rows[22].text.index("=" * 10)  # the line beneath the cursor
        assert card < sitter.rows[15].text.index("\\/") < card + 10
        await sitter.press("right")
        assert ("| <- |" in sitter.text, "| Enter <-' |" in sitter.text) == (True, False)
        caps = {"enter": "| Enter <-' |", "space": f"|{' ' * 30}|", "c": "| C |", "g": "| G |"}
        for lesson in LESSONS[1:]:
            await sitter.press("k")
            await sitter.wait(SUSPENSE_SECONDS if KEYS[lesson.control] == "space" else 0)
            await follow_the_arrow_keys(sitter)
            assert caps[KEYS[lesson.control]] in sitter.text, lesson.task
            await sitter.press(*["space"] * (KEYS[lesson.control] == "space"))


@plays
async def test_enter_alone_passes_no_lesson_that_has_a_choice_of_cards(tmp_path):
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await sitter.press("l")
        for lesson in LESSONS:
            if lesson.control == "card" and "," in lesson.hand:
                await sitter.wait(1)
                await sitter.press("enter")
                assert await follow_the_arrow_keys(sitter), lesson.task
                assert "| Enter <-' |" in sitter.text
            await sitter.press("k")


@pytest.mark.parametrize("size", [(80, 24), (118, 30), (140, 44)])
@plays
async def test_no_hint_covers_the_card_to_match(tmp_path, size):
    async with staged(tmp_path, size) as sitter:
        await sitter.press("l")
        for lesson in LESSONS:
            for key in ("left", "right", "right", "k"):
                board = sitter.app.screen.query_one(PracticeBoard)
                pot = board.ring(sitter.state.table.scene.view).pot
                bare = board.drawn(sitter.state.clock())
                for y in pot.line_range:
                    shown, wanted = (each.strip(y) for each in (board.canvas, bare))
                    assert shown.crop(*pot.column_span) == wanted.crop(*pot.column_span), lesson
                await sitter.press(key)


@plays
async def test_an_early_slap_is_answered_with_a_crossed_out_space_bar(tmp_path):
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await sitter.press("l", *"k" * SLAP_LESSON, "space")
        assert "|    X    |" in sitter.text


@plays
async def test_a_missed_slap_is_practised_again(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("l", *"k" * SLAP_LESSON)
        await sitter.wait(SUSPENSE_SECONDS)
        await sitter.wait(3)
        await sitter.wait(1)
        assert "no slap" in sitter.text
        await sitter.wait(ADMIRE_SECONDS)
        await sitter.wait(SUSPENSE_SECONDS)
        assert SHOUT in sitter.text


@plays
async def test_a_wrong_move_in_practice_says_why(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("l", "d")
        assert "You have a card that fits" in sitter.text


@plays
async def test_keys_that_come_together_each_go_to_the_screen_that_the_last_one_opened(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.burst("l", "k", "k")
        assert sitter.state.player.practice_round.number == 2
