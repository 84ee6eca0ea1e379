"""Draws numbers in big numerals, which can be read from across a room."""

from functools import lru_cache

from gorilla_tui.art.cells import cells_of
from gorilla_tui.art.look import Look
from gorilla_tui.art.pixels import resized
from gorilla_tui.art.sheet import Pixels, sheet

# Each size is a set of drawings in `numerals.txt`, and how many times it is enlarged. The largest
# size comes first.
_SIZES = (("bold", 3), ("bold", 2), ("thin", 2), ("bold", 1), ("thin", 1))


@lru_cache(maxsize=128)
def numerals(text: str, width: int, height: int, look: Look) -> tuple[str, ...]:
    """Return `text` as rows of block characters, in the largest size that fits these cells.

    `text` may hold digits and any of "+!.:ABC". If no size fits, the only row is `text` itself.
    """
    # ASCII has no half blocks, and numerals that are not enlarged cannot be read without them.
    sizes = [size for size in _SIZES if look is not Look.ASCII or size[1] > 1]
    for name, scale in sizes:
        pixels = _side_by_side(text, name)
        pixels = resized(pixels, scale * len(pixels[0]), scale * len(pixels))
        if len(pixels[0]) <= width and len(pixels) <= 2 * height:
            cells = cells_of(pixels, Look.ASCII if look is Look.ASCII else Look.MONO)
            return tuple("".join(cell.text for cell in row) for row in cells)
    return (text,)


def _side_by_side(text: str, name: str) -> Pixels:
    first, *others = (sheet("numerals").pixels(f"{name} {character}") for character in text)
    for drawing in others:
        first = [[*left, None, *right] for left, right in zip(first, drawing, strict=True)]
    return first
