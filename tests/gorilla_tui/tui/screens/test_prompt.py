import pytest
from textual import events

from net.api.intents import Sit
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import SCRIPT_NAMES
from tests.gorilla_tui.sitter import plays, staged


async def name_a_table(sitter):
    await sitter.choose("More", "A table with a name")


@plays
async def test_a_typed_address_is_checked_then_remembered(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.address(sitter)
        assert "is not an address" in sitter.text
        await sitter.press(*".7:99", "enter")
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Type an address")
        await sitter.press("enter")
        assert sitter.sent[-1] == Sit(address=("192.168.1.7", 99))


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ([*"Aa", "left", "n"], "Ana"),
        ([*"xZoé", "home", "delete", "end", "s"], "Zoés"),
        ([*"Léo", "left", "backspace", "e"], "Leo"),
    ],
)
@plays
async def test_a_name_is_edited_with_the_cursor_keys(tmp_path, keys, name):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.press(*keys, "enter")
        assert sitter.sent[-1] == Sit(name=name)


@plays
async def test_keys_that_arrive_together_are_taken_in_order(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.burst("m", "down", "enter", *"Dex", "backspace", "n", "enter")
        assert sitter.sent[1:] == [Sit(name="Den")]


@plays
async def test_typing_replaces_the_name_on_offer_and_a_click_types_too(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.name(sitter)
        for cap in ("Click for letters", " B ", " O ", " X ", "Erase", " B ", "✓ OK"):
            await sitter.click(cap)
        assert (sitter.sent[-1].name, sitter.screen) == ("Bob", "ControlMenu")


@plays
async def test_the_alphabet_is_shown_only_to_someone_who_uses_the_mouse_or_the_arrows(tmp_path):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.press("D", "n", "left", "e")
        assert "Den" in sitter.text and "Erase" not in sitter.text
        await sitter.mouse(events.MouseMove, 3, 3)
        assert "Erase" in sitter.text
        for arrow in ("up", "down", "left", "right"):
            await sitter.press("escape")
            await name_a_table(sitter)
            assert "Erase" not in sitter.text
            await sitter.press(arrow)
            assert "Erase" in sitter.text


@plays
async def test_a_name_can_be_given_with_only_the_arrows_and_enter(tmp_path):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.burst("down", "right", "enter", "down", "enter", "up", "enter")
        await sitter.burst("left", "up", "left", "enter")
        assert sitter.sent[1:] == [Sit(name="Bob")]


@plays
async def test_enter_gives_the_answer_again_once_a_letter_has_been_typed(tmp_path):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.burst("down", "enter", "l", "enter")
        assert sitter.sent[1:] == [Sit(name="Al")]


@plays
async def test_a_french_keyboards_unshifted_digits_stay_text_in_a_field(tmp_path):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.press(*"Zoé-l'ça&(è_à!", "enter")
        assert sitter.sent[1:] == [Sit(name="Zoé-l'ça&(è_à!")]


@plays
async def test_an_error_stays_until_the_answer_changes(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.burst("m", "down", "down", "enter", *"1.2", "enter")
        assert "is not an address" in sitter.text
        await sitter.press(".")
        assert "is not an address" not in sitter.text


@plays
async def test_a_name_in_any_script_is_kept_whether_typed_or_pasted(tmp_path):
    async with staged(tmp_path) as sitter:
        for name in (*SCRIPT_NAMES, "Пётр", "Γιώργος", "山田 太郎", "Nguyễn"):
            await sitter.burst("m", "down", "enter", *name.replace(" ", "\u3000"), "enter")
            await name_a_table(sitter)
            sitter.app.post_message(events.Paste(f"\n {name}\n"))
            await sitter.settle()
            assert name in sitter.text
            await sitter.press("enter")
            assert sitter.sent[-2:] == [Sit(name=name)] * 2
        assert "layout" not in sitter.text


@plays
async def test_typing_goes_on_after_a_drag_out_of_the_window(tmp_path):
    async with staged(tmp_path) as sitter:
        await name_a_table(sitter)
        await sitter.press("D")
        await sitter.mouse(events.MouseUp, 90, 30)
        await sitter.press("e", "n", "enter")
        assert sitter.sent[-1] == Sit(name="Den")
