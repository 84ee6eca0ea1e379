from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from rich.cells import cell_len

from gorilla_tui.text.terminal_output import SPARES
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.reveal import SHOUT
from net.api.intents import DiscardGame
from net.api.scene import Problem, ProblemKind, Scene
from net.model.names import clean
from net.model.table import Phase
from tests.gorilla_tui import gallery
from tests.gorilla_tui.gallery import tour
from tests.gorilla_tui.scenes import HOSTILE_NAMES, Evening, big_hand
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import unfinished


@pytest.fixture
def no_unicode(monkeypatch):
    """Elsewhere the code for phones is drawn in black and white blocks, whatever the look."""
    monkeypatch.setattr("gorilla_tui.tui.widgets.join_code.writes_unicode", lambda: False)


# In this look Russian gives way to English, so its tour is also the English one.
@pytest.mark.parametrize("language", ["fr", "ru"])
@plays
async def test_the_ascii_look_draws_only_ascii(tmp_path, language, no_unicode):
    async with staged(tmp_path, settings={"look": "ascii", "language": language}) as sitter:
        async for name in tour(sitter):
            assert sitter.text.isascii(), name


@pytest.mark.parametrize(("look", "language"), [("full", "fr"), ("mono", "en")])
@plays
async def test_a_bare_console_is_sent_only_what_its_font_has(tmp_path, look, language):
    code_pages = "".join(bytes(range(32, 256)).decode(c, "ignore") for c in ("cp437", "cp1252"))
    font = set(code_pages + "♥►◄▲▼←→↑↓●○−\n")  # these are in Windows' WGL4 set as well
    async with staged(tmp_path, settings={"look": look, "language": language}) as sitter:
        async for name in tour(sitter):
            assert set(sitter.text.translate(SPARES)) <= font, name


@plays
async def test_no_colour_leaves_no_colour_on_any_screen(tmp_path, no_unicode):
    async with staged(tmp_path, settings={"look": None}, no_colour=True) as sitter:
        async for name in tour(sitter):
            styles = {segment.style for row in sitter.rows for segment in row}
            assert not any(style.color or style.bgcolor for style in styles if style), name


@plays
async def test_no_key_is_left_out_of_a_key_bar_and_only_the_reveal_shouts(tmp_path):
    """These two rules share a test because each needs a tour of every screen, which is slow."""
    async with staged(tmp_path) as sitter:
        shouting = []
        async for name in tour(sitter):
            for bar in sitter.app.screen.query(KeyBar):
                wanted = {action for key in bar.buttons() for _, action in key.caps}
                assert all(bar.canvas.region.contains_region(s) for s, _ in bar.canvas.spots), name
                assert {action for _, action in bar.canvas.spots} == wanted, name
            assert sitter.app.screen.query(KeyBar) or sitter.screen == "Race"
            if SHOUT in sitter.text:
                shouting.append(name)
        assert shouting == ["gorilla", "slapped", "twins_race"]


@plays
async def test_hostile_names_shift_no_row(tmp_path):
    async with staged(tmp_path) as sitter:
        async for name in tour(sitter, tuple(map(clean, HOSTILE_NAMES))):
            assert {cell_len(row.text) for row in sitter.rows} == {80}, name
            assert "\x1b" not in sitter.text


@plays
async def test_markup_in_a_name_is_shown_as_it_was_typed(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening(("Ana", "[bold red]Ben[/", "{name} %s")).arrange().show(sitter)
        assert "[bold red]Ben[/" in sitter.text
        assert "{name} %s" in sitter.text


@plays
async def test_markup_stays_text_in_lists_fields_paragraphs_and_warnings(tmp_path):
    names = ("[b]Ana[/b]", "[@click=x]B[/", "[/]{name}$a")
    async with staged(tmp_path, settings={"name": names[0]}) as sitter:
        assert f"Hello, {names[0]}!" in sitter.text
        await sitter.tell(
            Scene(
                listings=(gallery.listing(1, names[1], "Mei", Phase.LOBBY, 1),),
                unfinished=(unfinished("[/')", names[0], names[2:], 0),),
            )
        )
        assert all(name in sitter.text for name in names)
        await sitter.press("m", "x", "enter")
        assert ("for good?" in sitter.text, names[2] in sitter.text) == (True, True)
        await sitter.press("y")
        assert sitter.sent[-1] == DiscardGame("[/')")
        await sitter.choose("More", "Type an address")
        await sitter.press(*names[1], "enter")
        assert sitter.text.count(names[1]) == 2  # in the field, and in what is wrong with it
        await sitter.press("escape")
        await sitter.tell(Scene(), Problem(ProblemKind.CORRUPT_SAVE, names[1] + "\x1b[2J"))
        assert f"{names[1]}?[2J is damaged" in sitter.text
        await gallery.go_home(sitter)
        await gallery.replays(sitter, names)
        assert all(name in sitter.text for name in names)
        await Evening(names).show(sitter)
        await sitter.press("2")
        assert f"─ {names[1]} ─" in sitter.text
        await Evening(names).arrange().show(sitter)
        await sitter.press("m", "x")
        assert all(f"  {name}" in sitter.text or f"► {name}" in sitter.text for name in names[1:])


@pytest.mark.parametrize("size", [(140, 44), (220, 60)])
@pytest.mark.parametrize(
    "shot",
    [
        "home",
        "who_is_playing",
        "road",
        "joining",
        "phones",
        "rules",
        "name",
        "lobby",
        "win",
        "gentle_loss",
        "standings",
        "spectator",
    ],
)
@plays
async def test_a_large_window_is_filled(tmp_path, shot, size):
    async with staged(tmp_path, size, settings={"animation": False}) as sitter:
        await gallery.GALLERY[shot](sitter)
        ground = PALETTES["dark"].ground.bgcolor.triplet
        used = [
            (x, y)
            for y, row in enumerate(sitter.rows[:-2])  # the key bar always spans the window
            for x, (glyph, style) in enumerate((c, s.style) for s in row for c in s.text)
            if glyph != " " or style.bgcolor.triplet != ground
        ]
        for positions, side in zip(zip(*used, strict=True), size, strict=True):
            assert max(positions) - min(positions) > 0.8 * side


@pytest.mark.parametrize("size", [(81, 25), (100, 30), (118, 30), (118, 41), (134, 36), (220, 60)])
@plays
async def test_every_seat_shows_at_every_window_size(tmp_path, size):
    names = ("Aaa", "Bbb", "Ccc", "Ddd", "Eee", "Fff", "Ggg")
    async with staged(tmp_path, size) as sitter:
        for seats in range(3, 8):
            for viewer in (0, None):
                await Evening(names[:seats], viewer).arrange().show(sitter)
                assert all(name in sitter.text for name in names[:seats])
                await sitter.tell(Scene())


@pytest.mark.parametrize("count", [25, 60])
@plays
async def test_every_card_of_a_big_hand_can_be_reached(tmp_path, count):
    async with staged(tmp_path) as sitter:
        game = Evening().arrange("joker", seat0=big_hand(count))
        await game.after_joker().show(sitter)
        for _ in range(count):
            await sitter.press("enter", "right")
            await sitter.wait(1)
        played = {intent.card for intent in sitter.sent[1:]}
        assert played == set(game.scene().view.playable)
        assert len(played) > 15


@plays
async def test_no_mashing_of_keys_and_clicks_crashes_any_screen(tmp_path):
    rng = Random(1)
    keys = [
        *"abcefghjklmnoprstwxyz137",
        "enter",
        "escape",
        "space",
        "up",
        "down",
        "left",
        "right",
        "tab",
    ]
    with patch(
        "gorilla_tui.doctor.diagnosis.diagnose", return_value=SimpleNamespace(advice="None.")
    ):
        for name, reach in gallery.GALLERY.items():
            async with staged(tmp_path / name) as sitter:
                sitter.app.exit = sitter.state.quit = lambda **_: None
                await reach(sitter)
                for _ in range(25):
                    await sitter.press(rng.choice(keys))
                    await sitter.click_at(rng.randrange(80), rng.randrange(24))
                    await sitter.wait(rng.random())
                assert sitter.app.return_code is None, name
                del sitter.app.exit


@plays
async def test_a_window_that_is_too_small_says_so_until_it_grows(tmp_path):
    async with staged(tmp_path, (60, 20)) as sitter:
        await gallery.table(sitter)
        assert "too small: 60x20" in sitter.text
        await sitter.resize(1, 1)
        await sitter.resize(80, 24)
        assert "Your turn!" in sitter.text
        await sitter.press("m")
        await sitter.resize(70, 20)
        assert "too small: 70x20" in sitter.text
