import subprocess
import sys
from functools import cache
from itertools import product

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style

from engine.cards import DECK, JOKER, Card, Colour, Figure
from gorilla_tui.art import (
    Look,
    Size,
    SpriteError,
    back_picture,
    card_picture,
    gorilla_picture,
    ink,
    logo_picture,
    shape,
    sign,
    trophy_picture,
)
from gorilla_tui.art.numerals import numerals
from gorilla_tui.art.sheet import read_sheet
from tests.picture import CELL_HEIGHT, CELL_WIDTH, DARK, LIGHT, draw

every_look = pytest.mark.parametrize("look", Look)
every_size = pytest.mark.parametrize("size", Size)
COLOURLESS = (Look.MONO, Look.ASCII)
SPECIAL = (Figure.PANTHER, Figure.MONKEY, Figure.ELEPHANT, Figure.GORILLA, Figure.JOKER)


def widths(picture):
    return [Segment.get_line_length(row) for row in picture]


def text(picture):
    return "\n".join("".join(segment.text for segment in row) for row in picture)


def appearance(picture, look):
    """What tells pictures apart: the characters alone, where colour may be missing."""
    return text(picture) if look in COLOURLESS else picture


def left_edge(picture):
    return tuple(tuple(next(iter(Segment.divide(row, [3])))) for row in picture)


def colours(picture):
    styles = {segment.style for row in picture for segment in row if segment.style}
    return {colour for style in styles for colour in (style.color, style.bgcolor) if colour}


@cache
def faces(size, look):
    """Each card with its picture, both bright and dim. Drawing them all is slow."""
    both = product(DECK, (False, True))
    return [(card, card_picture(card, size, look, dim=dim)) for card, dim in both]


def faces_and_back(size, look):
    return [*(picture for _, picture in faces(size, look)), back_picture(size, look)]


def every_picture(look):
    for size in Size:
        yield from faces_and_back(size, look)
    yield from (gorilla_picture(80, 20, look), logo_picture(look), trophy_picture(look))


def contrast(*pair):
    """The WCAG contrast ratio of two colours."""

    def luminance(rgb):
        r, g, b = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb.normalized
        )
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@every_look
@every_size
def test_every_card_fills_its_size_exactly(size, look):
    for picture in faces_and_back(size, look):
        assert widths(picture) == [size.width] * size.height


@every_look
@every_size
def test_all_45_cards_differ_from_each_other_from_their_dim_selves_and_from_the_back(size, look):
    seen = {appearance(picture, look) for picture in faces_and_back(size, look)}
    assert len(seen) == 2 * 45 + 1


@every_look
@every_size
def test_an_overlapped_card_still_shows_its_shape_and_its_sign(size, look):
    for card, picture in faces(size, look):
        corner = text(left_edge(picture[:2]))
        assert sign(card.figure, look) in corner
        assert card.colour is None or shape(card.colour, look) in corner.splitlines()[0]


@every_size
def test_the_joker_wears_all_four_colours(size):
    worn = colours(card_picture(JOKER, size, Look.FULL))
    for colour in Colour:
        corner = card_picture(Card(colour, Figure.ZEBRA), size, Look.FULL)[0][0]
        assert corner.style.bgcolor in worn


@pytest.mark.parametrize("dim", [False, True])
def test_each_colour_keeps_its_hue_in_256_colours(dim):
    def reduced(colour):
        corner = card_picture(Card(colour, Figure.ZEBRA), Size.SMALL, Look.FULL, dim=dim)[0][0]
        return corner.style.bgcolor.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()

    red, blue, yellow, green = map(reduced, Colour)
    assert red.red > red.green == red.blue
    assert blue.blue > blue.green >= blue.red
    assert min(yellow.red, yellow.green) > yellow.blue
    assert green.green > max(green.red, green.blue)


def test_the_ascii_look_is_printable_7_bit():
    marks = [*(shape(c, Look.ASCII) for c in Colour), *(sign(f, Look.ASCII) for f in Figure)]
    characters = set("".join((*map(text, every_picture(Look.ASCII)), *marks))) - {"\n"}
    assert " " <= min(characters) <= max(characters) <= "~"


def test_the_mono_look_has_no_colour():
    assert not any(map(colours, every_picture(Look.MONO)))
    assert not any(ink(colour, Look.MONO).color for colour in Colour)


@pytest.mark.parametrize("look", [Look.SIXTEEN, Look.ASCII])
def test_the_plainer_looks_use_only_the_16_ansi_colours(look):
    used = set().union(*map(colours, every_picture(look)), (ink(c, look).color for c in Colour))
    assert {colour.type for colour in used} == {ColorType.STANDARD}


@every_look
def test_each_colour_has_its_own_one_cell_shape(look):
    shapes = {shape(colour, look) for colour in Colour}
    assert [cell_len(mark) for mark in shapes] == [1] * 4


@every_look
def test_only_special_cards_have_a_sign_and_each_has_its_own(look):
    signs = {sign(figure, look) for figure in SPECIAL}
    assert len(signs) == len(SPECIAL)
    assert all(1 <= cell_len(mark) <= 2 for mark in signs)
    assert {sign(figure, look) for figure in Figure if figure not in SPECIAL} == {""}


@pytest.mark.parametrize("theme", [DARK, LIGHT])
@pytest.mark.parametrize("colour", Colour)
def test_ink_reads_on_light_and_dark(colour, theme):
    assert contrast(ink(colour, Look.FULL).color.triplet, theme.background_color) >= 3


@every_look
@pytest.mark.parametrize(
    ("width", "height"),
    [(0, 0), (0, 3), (3, 0), (1, 1), (2, 40), (200, 1), (63, 17), (80, 18), (81, 23), (240, 70)],
)
def test_the_reveal_fills_any_table_exactly(width, height, look):
    assert widths(gorilla_picture(width, height, look)) == [width] * height


@every_look
@pytest.mark.parametrize(
    ("emblem", "width", "height"), [(logo_picture, 76, 8), (trophy_picture, 24, 10)]
)
def test_the_logo_and_the_trophy_are_rectangles_that_fit(emblem, width, height, look):
    rows = widths(emblem(look))
    assert len(rows) <= height
    assert min(rows) == max(rows) <= width


def test_importing_the_art_reads_no_sprite():
    script = "from gorilla_tui.art.sheet import sheet; print(sheet.cache_info().misses)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0"


SPRITE = "# A cat.\n[palette]\no #ff8700 yellow on\n\n[small]\no.\n.o\n[ascii]\n|^^|\n"


def read_cat(folder, content):
    path = folder / "cat.txt"
    path.write_bytes(content)
    cat = read_sheet(path)
    return cat.palette(needs="o"), cat.pixels("small", (2, 2)), cat.text("ascii")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "problem"),
    [
        (b"# A cat.", b"A cat.", 1, "section heading"),
        (b"#ff8700", b"orange", 3, "palette entry"),
        (b"yellow", b"orange", 3, "'orange' is not one of"),
        (b" on", b" maybe", 3, "'maybe' is not one of"),
        (b"o #", b"p #", 3, "no entry for 'o'"),
        (b"on\n", b"on\no #000000 black off", 4, "'o' is already"),
        (b"\n.o\n", b"\n.x\n", 7, "'x' is not in the palette"),
        (b"\n.o\n", b"\n.\xff\n", 7, "is not in the palette"),
        (b"\n.o\n", b"\n.oo\n", 7, "3 wide, not 2"),
        (b"\n.o\n", b"\n.o\noo\n", 8, "3 rows, not 2"),
        (b"[small]", b"[tiny]", 1, "[small] is missing"),
        (b"[ascii]", b"[small]", 8, "appears twice"),
        (b"|^^|", "|éé|".encode(), 9, "plain ASCII"),
    ],
)
def test_a_wrong_sprite_file_is_named_with_its_line(tmp_path, right, wrong, line, problem):
    with pytest.raises(SpriteError) as raised:
        read_cat(tmp_path, SPRITE.encode().replace(right, wrong))
    assert f"cat.txt, line {line}: " in str(raised.value)
    assert problem in str(raised.value)


def test_a_sprite_saved_with_a_byte_order_mark_and_crlf_reads_the_same(tmp_path):
    edited = SPRITE.replace("\n", " \r\n").encode("utf-8-sig")
    assert read_cat(tmp_path, edited) == read_cat(tmp_path, SPRITE.encode())


def test_a_drawn_half_block_splits_its_cell_exactly_and_a_wide_character_takes_two():
    image = draw([[Segment("猫"), Segment("▀", Style.parse("#0000ff on #ff0000 reverse"))]])
    assert image.size == (3 * CELL_WIDTH, CELL_HEIGHT)
    half = CELL_HEIGHT // 2
    for top, colour in ((0, (255, 0, 0)), (half, (0, 0, 255))):
        part = image.crop((2 * CELL_WIDTH, top, 3 * CELL_WIDTH, top + half))
        assert part.getcolors() == [(CELL_WIDTH * half, colour)]


@pytest.mark.parametrize("look", [Look.FULL, Look.ASCII])
@pytest.mark.parametrize(("width", "height"), [(11, 3), (13, 4), (18, 5), (26, 7), (40, 15)])
def test_numerals_fit_their_room_and_no_two_numbers_look_alike(look, width, height):
    drawn = [numerals(text, width, height, look) for text in (*map(str, range(100)), "1!", "+3")]
    assert len(set(drawn)) == len(drawn)
    assert all(len(rows) <= height and len(rows[0]) <= width for rows in drawn)


def test_numerals_grow_with_their_room():
    heights = [len(numerals("7", 20, height, Look.FULL)) for height in (2, 3, 4, 5, 7, 11)]
    assert heights == [1, 3, 4, 5, 7, 11]
