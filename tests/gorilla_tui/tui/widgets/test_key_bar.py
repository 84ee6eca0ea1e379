import pytest

from gorilla_tui.tui.widgets.key_bar import KeyBar
from net.model.actions import SetPaused
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged


@pytest.mark.slow
@plays
async def test_no_key_is_left_out_of_a_key_bar_for_want_of_room(tmp_path):
    async with staged(tmp_path) as sitter:
        async for name in gallery.tour(sitter):
            for bar in sitter.app.screen.query(KeyBar):
                wanted = {action for key in bar.buttons() for _, action in key.caps}
                assert all(bar.canvas.region.contains_region(s) for s, _ in bar.canvas.spots), name
                assert {action for _, action in bar.canvas.spots} == wanted, name
            assert sitter.app.screen.query(KeyBar) or sitter.screen == "Race"


@plays
async def test_the_mouse_reaches_through_the_menu_what_the_key_bar_does_not_list(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        assert "Pause" not in sitter.text
        await sitter.click("Menu")
        await sitter.click("Pause")
        assert sitter.sent[-1] == SetPaused(True)


@plays
async def test_no_button_moves_when_play_becomes_draw(tmp_path):
    async with staged(tmp_path, settings={"language": "fr"}) as sitter:
        await gallery.table(sitter)
        before = sitter.find("Taper")
        await gallery.stuck(sitter)
        assert "Piocher" in sitter.rows[-1].text
        assert sitter.find("Taper") == before
