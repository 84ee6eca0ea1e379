from gorilla_tui.state.lessons import ADMIRE_SECONDS, LESSONS, SUSPENSE_SECONDS
from gorilla_tui.state.solo_levels import game_at
from gorilla_tui.tui.widgets.reveal import SHOUT
from tests.gorilla_tui.sitter import plays, staged

SLAP_LESSON = [lesson.control for lesson in LESSONS].index("slap")
KEYS = {"card": "enter", "draw": "enter", "slap": "space", "catch": "c", "call": "g"}


@plays
async def test_the_practice_round_is_finished_by_pressing_each_lit_key(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("l")
        for lesson in LESSONS:
            assert lesson.task[:20] in sitter.text
            if KEYS[lesson.control] == "space":
                await sitter.wait(SUSPENSE_SECONDS)
                await sitter.wait(0.5)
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
        await sitter.press("l")
        card = sitter.rows[22].text.index("=" * 10)  # the line beneath the cursor
        assert card < sitter.rows[15].text.index("\\/") < card + 10
        await sitter.press("right")
        assert ("| <- |" in sitter.text, "| Enter <-' |" in sitter.text) == (True, False)
        caps = {"enter": "| Enter <-' |", "space": f"|{' ' * 30}|", "c": "| C |", "g": "| G |"}
        for lesson in LESSONS[1:]:
            await sitter.press("k")
            await sitter.wait(SUSPENSE_SECONDS if KEYS[lesson.control] == "space" else 0)
            assert caps[KEYS[lesson.control]] in sitter.text, lesson.task
            await sitter.press(*["space"] * (KEYS[lesson.control] == "space"))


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
