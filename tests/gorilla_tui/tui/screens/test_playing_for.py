"""People, their faces, the levels against bots and matches."""

from msgspec.structs import replace

from gorilla_tui.art import Look, face_picture
from net.api.intents import PlaySolo
from net.api.scene import Scene
from net.model.actions import Deal, SetFace, SetOption
from tests.gorilla_tui import gallery
from tests.gorilla_tui.gallery import with_member
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import plays, staged


@plays
async def test_a_u_in_a_name_mutes_nothing(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.name(sitter)
        await sitter.press(*"Luc", "enter")
        assert (sitter.state.player.name, sitter.state.settings.values.sound) == (
            "Luc",
            True,
        )


@plays
async def test_every_seat_is_marked_with_its_face(tmp_path):
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await Evening(NAMES).arrange().show(sitter)
        for face in sitter.state.table.faces:
            for row in face_picture(face, Look.ASCII):
                assert "".join(segment.text for segment in row)[:6] in sitter.text


@plays
async def test_the_lobby_changes_our_face_to_a_free_one_and_starts_a_match(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening(NAMES[:2])
        game.table = with_member(with_member(game.table, 0, face="tiger"), 1, face="crocodile")
        await game.show(sitter)
        await sitter.press("f", "o", "2")
        assert sitter.sent[-2:] == [SetFace("zebra"), SetOption("match_wins", 3)]


async def solo_game(sitter, level, winner=0):
    await sitter.tell(Scene())
    game = Evening(NAMES[:3])
    game.table, game.setup = replace(game.table, level=level), replace(game.setup, level=level)
    game.arrange(turn=winner, **{f"seat{winner}": "red tiger"}).play("red tiger")
    await game.show(sitter, wait=2, solo=True)


@plays
async def test_a_win_raises_the_level_and_the_level_is_kept(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.press("s", "enter")
        assert sitter.sent[-1] == PlaySolo(1)
        await solo_game(sitter, 1, winner=1)
        await sitter.press("enter")
        assert sitter.sent[-1] == Deal()
        await solo_game(sitter, 1)
        assert "Next stop" in sitter.text
        await sitter.press("enter")
        assert sitter.sent[-1] == PlaySolo(2)
    async with staged(tmp_path, settings={}) as sitter:
        assert "Level 2 of 8" in sitter.text


@plays
async def test_any_level_can_be_picked_and_an_easier_one_or_two_added_bots_cost_no_level(tmp_path):
    async with staged(tmp_path, settings={"level": 3}) as sitter:
        await sitter.press("s", "8")
        assert sitter.sent[-1] == PlaySolo(8)
        await solo_game(sitter, 1)
        await solo_game(sitter, None)
        assert sitter.state.player.person.level == 3


@plays
async def test_a_match_shows_how_it_stands_and_ends_on_a_champions_screen(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.match(sitter)
        assert all(text in sitter.text for text in ("First to 3", "★ ★ ○", "Next game"))
        assert "Head start changed for Zoé, to keep races close." in sitter.text
        await gallery.go_home(sitter)
        await gallery.champion(sitter)
        assert all(text in sitter.text for text in ("Ana is the champion!", "New match"))
