"""The gorilla's paint is timed by the terminal's answer, which travels as a key does."""

from textual import events

from net.api.intents import GorillaPainted, SlapKey
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged


async def answer(sitter):
    await sitter.send(events.CursorPosition(0, 0))


@plays
async def test_a_terminal_that_answers_stamps_the_paint(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "gorilla_tui.tui.terminal.MAX_CORRECTION", 3600
    )  # however slow this machine
    async with staged(tmp_path) as sitter:
        await answer(sitter)
        await gallery.gorilla(sitter)
        assert sitter.sent_of(GorillaPainted) == []
        await sitter.wait(0.125)
        await answer(sitter)
        await sitter.wait(0.25)
        await sitter.press("space")
        assert sitter.sent[1:] == [GorillaPainted("race 8", 1000.125), SlapKey(1000.375)]


@plays
async def test_an_answer_that_never_comes_leaves_the_time_of_writing(tmp_path):
    async with staged(tmp_path) as sitter:
        await answer(sitter)
        await gallery.gorilla(sitter)
        await sitter.wait(2)
        await sitter.until(lambda: sitter.sent_of(GorillaPainted))
        await answer(sitter)
        assert sitter.sent_of(GorillaPainted) == [GorillaPainted("race 8", 1000.0)]
