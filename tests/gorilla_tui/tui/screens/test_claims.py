"""The question that the laptop asks when a phone says that it is someone whom the laptop knows."""

import pytest

from net.api.scene import Changed, Problem, ProblemKind, Scene
from net.model.changes import TableChange
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import answer_to, claim_on

QUESTION = "Is this phone Sam, level 3?"
# These are the prompts, the races, and the screens that need the N key for their own question.
NOT_ASKED_ON = [
    "name",
    "alphabet",
    "forget",
    "address",
    "lesson_on_slapping_early",
    "gorilla",
    "slapped",
    "twins_race",
    "kept_waiting",
    "asked_to_stop",
    "leaving",
]


@plays
async def test_the_question_is_on_every_screen_it_can_be_and_only_there_do_its_keys_work(tmp_path):
    async with staged(tmp_path) as sitter:
        not_asked_on = []
        async for name in gallery.tour(sitter):
            await sitter.wait(10)  # Any announcement has now gone.
            await sitter.invited(status := claim_on(sitter.state, "Sam"))
            screen = sitter.screen
            is_asked = any(QUESTION in row.text and " Tab " in row.text for row in sitter.rows)
            await sitter.press("tab")
            assert sitter.screen == screen, name
            if is_asked:
                assert answer_to(sitter.state, status) and QUESTION not in sitter.text, name
            else:
                not_asked_on.append(name)
                await sitter.press("n")
                assert answer_to(sitter.state, status) is None, name
        assert not_asked_on == NOT_ASKED_ON


@pytest.mark.parametrize("where", ["home", "table", "settings", "phones"])
@pytest.mark.parametrize(("button", "answer"), [(" Yes ", True), (" No ", False)])
@plays
async def test_a_click_answers_and_closes_nothing(tmp_path, where, button, answer):
    async with staged(tmp_path) as sitter:
        await gallery.GALLERY[where](sitter)
        await sitter.invited(status := claim_on(sitter.state, "Sam"))
        screen, y = sitter.screen, sitter.find(QUESTION)[1]
        await sitter.click_at(sitter.rows[y].text.index(button), y)
        assert (answer_to(sitter.state, status), sitter.screen) == (answer, screen)


@plays
async def test_no_key_of_the_game_answers_and_n_refuses(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        await sitter.invited(status := claim_on(sitter.state, "[bold]Zoé[/"))
        assert "Is this phone [bold]Zoé[/, level 3?" in sitter.text
        await sitter.press("enter", "space", "g", "c", "y", "left", "right", "up")
        assert answer_to(sitter.state, status) is None
        await sitter.press("n")
        assert answer_to(sitter.state, status) is False


@plays
async def test_the_question_comes_when_the_race_is_over(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await gallery.gorilla(sitter)
        await sitter.invited(claim_on(sitter.state, "Sam"))
        await game.race((312.0, None, 248.0, 604.0, 431.0), (4, 0, 3, 2)).show(sitter, wait=1)
        assert QUESTION in sitter.text


@plays
async def test_no_key_answers_while_an_announcement_or_a_small_window_hides_it(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        await sitter.invited(status := claim_on(sitter.state, "Sam"))
        await sitter.tell(
            sitter.state.table.scene, Changed(TableChange.HEAD_START, ("Ben",), "Ana", 500)
        )
        assert QUESTION not in sitter.text
        await sitter.press("tab", "n")
        await sitter.wait(10)
        await sitter.resize(70, 20)
        await sitter.press("tab", "n")
        assert answer_to(sitter.state, status) is None


@plays
async def test_a_warning_does_not_cover_the_question(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.invited(claim_on(sitter.state, "Sam"))
        await sitter.tell(Scene(), Problem(ProblemKind.CANNOT_SAVE, "disk full"))
        assert QUESTION in sitter.text and "disk full" in sitter.text


@plays
async def test_a_double_press_does_not_answer_the_next_claim_too(tmp_path):
    async with staged(tmp_path) as sitter:
        statuses = [claim_on(sitter.state, name) for name in ("Sam", "Mia")]
        for status in statuses:
            await sitter.invited(status)
            await sitter.press("tab")
        assert [answer_to(sitter.state, status) for status in statuses] == [True, None]
