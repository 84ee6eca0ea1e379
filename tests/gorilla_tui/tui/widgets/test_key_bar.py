from net.model.actions import SetPaused
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged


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
