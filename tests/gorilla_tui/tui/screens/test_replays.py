from tests.gorilla_tui import gallery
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
        assert "Nobody changed the cards" in sitter.text


@plays
async def test_a_replay_that_fails_its_audit_says_so(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.replay_race(sitter)
        assert "NOT the cards that were dealt" in sitter.text


@plays
async def test_a_damaged_replay_is_named(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "torn.gorilla").write_bytes(b"not a game at all")
    async with staged(tmp_path) as sitter:
        await sitter.choose("More", "Replays")
        assert "torn.gorilla" in sitter.text
