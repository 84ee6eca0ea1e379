"""Paints rows of Rich segments as a terminal would."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import blend_rgb
from rich.style import Style
from rich.terminal_theme import TerminalTheme

CELL_WIDTH, CELL_HEIGHT = 10, 20
FONT_SIZE, BASELINE = 16, 15

NORMAL = [
    (0, 0, 0),
    (190, 40, 40),
    (20, 150, 60),
    (196, 150, 0),
    (36, 90, 200),
    (160, 70, 170),
    (17, 160, 180),
    (200, 200, 200),
]
BRIGHT = [
    (104, 104, 104),
    (245, 70, 70),
    (60, 210, 90),
    (250, 230, 60),
    (70, 140, 245),
    (220, 120, 220),
    (80, 220, 235),
    (255, 255, 255),
]
DARK = TerminalTheme((18, 18, 18), (224, 224, 224), NORMAL, BRIGHT)
LIGHT = TerminalTheme((250, 250, 250), (30, 30, 30), NORMAL, BRIGHT)

# Each block is a list of rectangles: left, top, right, bottom, in eighths of a cell.
NW, NE, SW, SE = (0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)
BLOCKS = {
    **{block: [(0, 7 - i, 8, 8)] for i, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: [(0, 0, i + 1, 8)] for i, block in enumerate("▏▎▍▌▋▊▉")},
    "▔": [(0, 0, 8, 1)],
    "▕": [(7, 0, 8, 8)],
    "▀": [NW, NE],
    "▐": [NE, SE],
    "▘": [NW],
    "▝": [NE],
    "▖": [SW],
    "▗": [SE],
    "▚": [NW, SE],
    "▞": [NE, SW],
    "▛": [NW, NE, SW],
    "▜": [NW, NE, SE],
    "▙": [NW, SW, SE],
    "▟": [NE, SW, SE],
}
SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}


def draw(rows, *, light=False):
    """An image of `rows`, each an iterable of segments, on a dark or a light terminal."""
    theme = LIGHT if light else DARK
    rows = [[segment for segment in row if not segment.control] for row in rows]
    columns = max((sum(segment.cell_length for segment in row) for row in rows), default=0)
    size = (columns * CELL_WIDTH, len(rows) * CELL_HEIGHT)
    image = Image.new("RGB", size, theme.background_color)
    pen = ImageDraw.Draw(image)
    cells = list(_cells(rows))
    # Backgrounds go first, or they would clip the glyphs that overhang their cell.
    for box, _, style in cells:
        _fill(pen, box, (0, 0, 8, 8), _colours(style, theme)[1])
    for box, character, style in cells:
        _glyph(pen, box, character, style, theme)
    return image


def _cells(rows):
    for y, row in enumerate(rows):
        left = 0
        for segment in row:
            for character in segment.text:
                if width := cell_len(character) * CELL_WIDTH:
                    yield (left, y * CELL_HEIGHT, width), character, segment.style or Style()
                    left += width


def _colours(style, theme):
    front, back = theme.foreground_color, theme.background_color
    if style.color:
        front = style.color.get_truecolor(theme)
    if style.bgcolor:
        back = style.bgcolor.get_truecolor(theme, foreground=False)
    if style.reverse:
        front, back = back, front
    return (blend_rgb(front, back, 0.5) if style.dim else front), back


def _fill(pen, box, eighths, colour):
    left, top, width = box
    x0, x1 = (left + round(width * eighth / 8) for eighth in eighths[::2])
    y0, y1 = (top + round(CELL_HEIGHT * eighth / 8) for eighth in eighths[1::2])
    pen.rectangle((x0, y0, x1 - 1, y1 - 1), fill=colour)


def _glyph(pen, box, character, style, theme):
    left, top, width = box
    front, back = _colours(style, theme)
    if character in BLOCKS:
        for eighths in BLOCKS[character]:
            _fill(pen, box, eighths, front)
    elif character in SHADES:
        _fill(pen, box, (0, 0, 8, 8), blend_rgb(back, front, SHADES[character]))
    elif character != " ":
        # Box-drawing lines meet their neighbours only at a size that fills the cell.
        is_line = "─" <= character <= "╿"
        font = _font(bool(style.bold) and not is_line, FONT_SIZE + is_line)
        pen.text((left + width / 2, top + BASELINE), character, front, font, anchor="ms")
    if style.underline:
        pen.line((left, top + BASELINE + 2, left + width - 1, top + BASELINE + 2), front)


@cache
def _font(bold, size):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", size)
