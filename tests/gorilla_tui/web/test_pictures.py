"""The page's pictures."""

import re
from xml.etree import ElementTree

from gorilla_tui.art.sheet import sheet
from gorilla_tui.web.pictures import icon_id, symbols


def painted(symbol):
    """The colour of each pixel, once every path has been drawn in turn."""
    colours = {}
    for path in symbol:
        x = y = 0
        for right, down, length in re.findall(r"m(\S+) ([\d.]+)h(\d+)", path.get("d")):
            x, y = x + int(right), y + float(down)
            colours |= {(x + step, y - 0.5): path.get("stroke") for step in range(int(length))}
            x += int(length)
    return colours


def test_every_icon_has_exactly_the_pixels_of_its_sprite():
    icons = sheet("icons")
    for name in set(icons.sections) - {"palette"}:
        rows = enumerate(icons.pixels(name))
        pixels = {(x, y): paint.rgb.hex for y, row in rows for x, paint in enumerate(row) if paint}
        assert painted(ElementTree.fromstring(symbols()[icon_id(name)])) == pixels, name
