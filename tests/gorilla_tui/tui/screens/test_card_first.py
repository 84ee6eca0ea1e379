"""A card that is laid reaches the terminal before what surrounds it, and leaves nothing stale."""

import pyte
import pytest

from gorilla_tui.tui.widgets.board import Board
from net.api.scene import Changed
from net.model.actions import PlayCard
from net.model.changes import TableChange
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged


class Repaints:
    """Feeds each repaint to a terminal emulator, and notes what the emulator then shows."""

    def __init__(self, app, monkeypatch):
        self.shown, self.boards_drawn = [], 0
        terminal = pyte.Screen(*app.size)
        stream, display, draw = pyte.Stream(terminal), app._display, Board.draw

        def displayed(screen, update):
            if update:
                stream.feed(update.render_segments(app.console).replace("\n", "\r\n"))
                self.shown.append(("\n".join(terminal.display), self.boards_drawn))
            display(screen, update)

        def drawn(board, canvas):
            self.boards_drawn += 1
            draw(board, canvas)

        monkeypatch.setattr(app, "_display", displayed)
        monkeypatch.setattr(Board, "draw", drawn)

    def forget(self):
        self.shown, self.boards_drawn = [], 0


async def after_grandmas_card(sitter, monkeypatch):
    repaints = Repaints(sitter.app, monkeypatch)
    hands = {"seat1": "red crocodile,joker,blue lion", "seat2": "red lion,joker,blue tiger"}
    game = Evening(("Ana", "Grandma", "Mei")).arrange("red parrot", turn=1, **hands)
    await game.show(sitter)
    await game.play("red crocodile").show(sitter, wait=1)
    repaints.forget()
    return game, repaints


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
@plays
async def test_the_card_and_its_caption_are_painted_before_the_board_is_drawn(
    tmp_path, monkeypatch, size
):
    async with staged(tmp_path, size) as sitter:
        game, repaints = await after_grandmas_card(sitter, monkeypatch)
        before = sitter.text.splitlines()
        await sitter.tell(*game.play("red lion").told())
        (first, boards_by_then), (second, boards_in_all) = repaints.shown
        assert (boards_by_then, boards_in_all) == (0, 1)
        (caption,) = (row for row in first.splitlines() if "Mei plays the red lion." in row)
        assert caption in second
        changed = [row for row, old in zip(first.splitlines(), before, strict=True) if row != old]
        assert len(changed) > 1, "the card does not show yet"
        assert "Your turn" not in first
        assert "Your turn" in second
        assert second == sitter.text


@plays
async def test_a_card_that_comes_with_a_notice_is_painted_with_all_the_rest(tmp_path, monkeypatch):
    async with staged(tmp_path) as sitter:
        game, repaints = await after_grandmas_card(sitter, monkeypatch)
        await sitter.tell(*game.play("red lion").told(), Changed(TableChange.RESUMED, ("Mei",)))
        assert repaints.shown == [(sitter.text, 1)]


@plays
async def test_a_card_that_is_laid_under_a_menu_does_not_paint_over_it(tmp_path, monkeypatch):
    async with staged(tmp_path) as sitter:
        game, repaints = await after_grandmas_card(sitter, monkeypatch)
        await sitter.press("m")
        await sitter.tell(*game.play("red lion").told())
        assert all("Remove someone" in shown for shown, _boards in repaints.shown[-2:])
        await sitter.press("escape")
        assert repaints.shown[-1][0] == sitter.text


@plays
async def test_nothing_is_drawn_while_a_move_is_being_sent(tmp_path, monkeypatch):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        drawings = []
        monkeypatch.setattr(sitter.app.screen, "overlay", drawings.append)
        monkeypatch.setattr(sitter.app.screen.alarm, "set", (alarms := []).append)
        await sitter.press("enter")
        assert sitter.sent_of(PlayCard)
        assert not drawings
        assert alarms == [pytest.approx(sitter.state.clock(), abs=0.05)]
