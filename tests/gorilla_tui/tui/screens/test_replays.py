import pytest
from msgspec.structs import replace

from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged


@plays
async def test_a_replay_steps_both_ways_plays_and_jumps_to_a_race(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.replays(sitter, gallery.NAMES, then=("enter", "right", "right", "left"))
        assert " 2/" in sitter.text
        await sitter.press("enter")
        await sitter.see(" 3/")
        await sitter.press("down")
        assert "Photo finish" in sitter.text
        assert "NOT the cards" not in sitter.text and "✓" not in sitter.text


@plays
async def test_a_replay_that_fails_its_audit_says_so(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.replay_race(sitter)
        assert "NOT the cards that were dealt" in sitter.text


@plays
@pytest.mark.parametrize(("viewer", "is_honest"), [(0, True), (None, True), (0, False)])
async def test_one_key_on_the_result_replays_the_game_with_no_file(tmp_path, viewer, is_honest):
    game = Evening(viewer=viewer).played_out()
    game.setup = game.setup if is_honest else replace(game.setup, commitment=b"another seed")
    async with staged(tmp_path) as sitter:
        await game.show(sitter, wait=2)
        await sitter.press("e", "end")
        assert "Ana wins!" in sitter.text and "Standings" not in sitter.text
        assert ("NOT the cards" not in sitter.text) is is_honest
        await sitter.press("escape")
        assert "Standings" in sitter.text
        await sitter.press("e")
        assert " 1/" in sitter.text


@plays
async def test_a_deal_closes_the_replay(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().played_out().show(sitter, wait=2)
        await sitter.press("e", "enter")
        await Evening().arrange().show(sitter, wait=2)
        assert "Your turn" in sitter.text


@plays
async def test_a_damaged_replay_is_named(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "torn.gorilla").write_bytes(b"not a game at all")
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Replays")
        assert "torn.gorilla" in sitter.text
