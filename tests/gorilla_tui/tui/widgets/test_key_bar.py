import pytest

from gorilla_tui.tui.widgets.key_bar import KeyBar
from net.model.actions import SetPaused
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
@plays
async def test_every_key_of_a_screen_is_a_whole_button_in_its_key_bar(tmp_path, language):
    async with staged(tmp_path, settings={"language": language}) as sitter:
        async for name in gallery.tour(sitter):
            screen = sitter.app.screen
            wanted = {
                each.binding.action
                for each in screen.active_bindings.values()
                if each.node is screen and not each.binding.system  # a menu lists those
            }
            for bar in screen.query(KeyBar):
                for _page in range(5):
                    spots = bar.canvas.spots
                    assert all(bar.canvas.region.contains_region(spot) for spot, _ in spots), name
                    wanted -= {bar.canvas.action_at(*spot.offset) for spot, _ in spots}
                    await sitter.press("tab")
            assert wanted <= {"more_keys", "mute"}, name  # U works even where it is not listed
            assert screen.query(KeyBar) or sitter.screen == "Race"


@plays
async def test_the_mouse_turns_to_the_keys_that_do_not_fit(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        assert "Pause" not in sitter.text
        await sitter.click("Tab")
        await sitter.click("Pause")
        assert sitter.sent[-1] == SetPaused(True)


@plays
async def test_the_first_keys_come_back_with_our_turn(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await Evening().arrange(turn=3, seat3="red lion,joker").show(sitter)
        await sitter.press("tab")
        assert "Slap" not in sitter.text
        await game.play("red lion").show(sitter)
        assert "Slap" in sitter.text


@plays
async def test_no_button_moves_when_play_becomes_draw(tmp_path):
    async with staged(tmp_path, settings={"language": "fr"}) as sitter:
        await gallery.table(sitter)
        before = sitter.find("Taper")
        await gallery.stuck(sitter)
        assert "Piocher" in sitter.rows[-1].text
        assert sitter.find("Taper") == before
