import pytest
from msgspec.structs import replace
from textual.geometry import Region

from engine.moves import Call
from gorilla_tui.art import Look
from gorilla_tui.art.numerals import numerals
from gorilla_tui.state.hand import in_order
from gorilla_tui.text.language import _, languages
from gorilla_tui.text.words import FIGURES
from gorilla_tui.tui.widgets.board import Board
from gorilla_tui.tui.widgets.hand import Hand
from net.model.member import LinkQuality
from net.model.table import Match
from tests.changing import table_with
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import NAMES, Evening, big_hand
from tests.gorilla_tui.sitter import plays, staged

SIZES = [(80, 24), (120, 30), (200, 55)]


def text_in(sitter, region):
    rows = sitter.rows[region.y : region.bottom]
    return "\n".join(row.crop(region.x, region.right).text for row in rows)


def seats(sitter):
    """The characters of each seat's plate, by seat number. Colours are left out."""
    ring = sitter.app.screen.query_one(Board).ring(sitter.state.table.scene.view)
    return {seat: text_in(sitter, plate.box) for seat, plate in ring.plates.items()}


def shows_number(plate, text):
    sizes = (numerals(text, 99, height, Look.FULL) for height in (3, 4, 5, 7, 11))
    lines = plate.split("\n")
    return any(
        all(line[x:].startswith(row) for line, row in zip(lines[y:], rows, strict=False))
        for rows in sizes
        for y in range(len(lines) - len(rows) + 1)
        for x in range(len(lines[0]))
    )


@pytest.mark.parametrize("size", SIZES)
@plays
async def test_the_turn_and_a_last_card_show_without_their_colours(tmp_path, size):
    async with staged(tmp_path, size) as sitter:
        game = Evening(NAMES).arrange(turn=3, seat0=big_hand(25), seat1="joker", seat2="joker")
        await game.move(Call(1)).show(sitter, wait=3)
        plates = seats(sitter)
        assert [seat for seat, plate in plates.items() if "►" in plate] == [3]
        assert [seat for seat, plate in plates.items() if shows_number(plate, "1!")] == [1, 2]
        assert [seat for seat, plate in plates.items() if "Gorilla!" in plate] == [1]
        assert shows_number(plates[0], "25")
        assert shows_number(plates[3], "6")
        assert " you" in plates[0]


@plays
async def test_a_pause_leaves_every_seat_in_sight(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening(NAMES).arrange().show(sitter)
        before = seats(sitter)
        await gallery.pause(sitter)
        assert seats(sitter) == before


@pytest.mark.parametrize("name", ["Ben", "W" * 16])
@pytest.mark.parametrize("size", SIZES)
@plays
async def test_every_seat_shows_its_whole_name_and_its_stars_in_a_match(tmp_path, size, name):
    async with staged(tmp_path, size) as sitter:
        game = Evening(("Ana", name, "Mei")).arrange()
        game.table = table_with(game.table, match=Match(3, (game.table.seats[1].score_id,) * 2))
        await game.show(sitter)
        plates = seats(sitter)
        assert (name in plates[1], "★★○" in plates[1], "○○○" in plates[0]) == (True, True, True)


@plays
async def test_a_seat_speaks_of_its_wifi_only_when_the_link_is_poor(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening(("Ana", "Idris", "Mei")).arrange()
        await game.show(sitter)
        assert "Wi-Fi" not in sitter.text
        await game.show(sitter, table=gallery.with_member(game.table, 2, link=LinkQuality.WEAK))
        assert [seat for seat, plate in seats(sitter).items() if "Wi-Fi" in plate] == [2]
        weak = gallery.with_member(game.table, 0, link=LinkQuality.WEAK)
        await game.show(sitter, table=weak, solo=True)
        assert "Wi-Fi" not in sitter.text


@plays
async def test_a_large_seat_shows_in_numerals_how_many_cards_it_has_just_drawn(tmp_path):
    async with staged(tmp_path, (200, 55)) as sitter:
        await gallery.photo_finish(sitter)
        assert [seat for seat, plate in seats(sitter).items() if shows_number(plate, "+3")] == [3]


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("size", SIZES)
@plays
async def test_no_flying_card_covers_a_name_in_the_photo_finish(tmp_path, size, viewer):
    async with staged(tmp_path, size) as sitter:
        game = Evening(NAMES[:5], viewer).arrange(turn=1, seat1="red gorilla,blue lion")
        game.play("red gorilla").race((312.0, None, 248.0, 604.0, 431.0), (4, 0, 3, 2))
        await game.show(sitter)
        for _step in range(12):
            assert [sitter.text.count(name) >= 2 for name in ("Zoé", "Grandma")] == [True, True]
            await sitter.wait(0.04)


@plays
async def test_the_smallest_window_names_each_of_25_cards_and_a_click_lays_one(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.seven_seats(sitter)
        view, hand = sitter.state.table.scene.view, sitter.app.screen.query_one(Hand)
        for card, box in hand.boxes.items():
            assert FIGURES[card.figure] in text_in(sitter, box.translate(hand.region.offset))
        assert set(hand.boxes) == set(view.hand)
        card = in_order(view.playable)[-1]
        await sitter.click_at(*hand.boxes[card].translate(hand.region.offset).offset)
        assert sitter.sent[-1].card == card


@pytest.mark.parametrize("language", ["fr", "es", "it"])
@plays
async def test_no_animals_name_is_cut_in_the_mono_look(tmp_path, language):
    async with staged(tmp_path, settings={"look": "mono", "language": language}) as sitter:
        game = Evening().arrange()
        for count in (3, 6, 9, 12):
            hand = (*Evening().arrange(seat0="red hippo").game.hands[0], *big_hand(count - 1))
            game.game = replace(game.game, hands=(hand, *game.game.hands[1:]))
            await game.show(sitter)
            shown = text_in(sitter, Region(0, 16, 80, 7))
            assert [card for card in hand if _(FIGURES[card.figure]) not in shown] == []


@plays
async def test_the_key_bar_shows_the_arrows_and_the_rules_in_every_language(tmp_path):
    async with staged(tmp_path) as sitter:
        await Evening().arrange().show(sitter)
        for language in languages():
            sitter.state.change(language=language)
            await sitter.wait(0)
            bar = sitter.rows[-1].text
            assert ("←  →" in bar, f" H  {_('Rules')}" in bar) == (True, True), bar
