"""Text as terminal cells: measured, cut, wrapped, and folded to ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len, chop_cells

_FOLDED = str.maketrans(
    "─│╭╮╰╯►◄▲▼←→↑↓▆▌▀▁▃▅░●○★✓×·•…«»’−",
    '-|++++><^v<>^v#|=.oO.*-*+x-*.""\'-',
)


@lru_cache(maxsize=2048)
def cells(text: str, plain: bool = False) -> tuple[str, ...]:
    """One string a column. A wide character is followed by an empty one."""
    row: list[str] = []
    for character in text:
        if unicodedata.category(character).startswith("C") and not character.isspace():
            character = "?"
        elif character.isspace():
            character = " "
        width = cell_len(character)
        if plain:
            row += _ascii(character) * width
        elif width:
            row += [character, ""][:width]
        elif row:
            row[-1 if row[-1] else -2] += character
    return tuple(row)


def columns(text: str) -> int:
    return len(cells(text))


def cut(text: str, width: int) -> str:
    """`text`, with an ellipsis if it is wider than `width`."""
    row = cells(text)
    if len(row) <= width:
        return text
    if width <= 0:
        return ""
    return "".join(row[: width - 1 if row[width - 1] else width - 2]) + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Unlike `textwrap`, this counts columns."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            for piece in chop_cells(word, max(width, 2)):
                if line and columns(f"{line} {piece}") > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {piece}" if line else piece
        lines.append(line)
    return tuple(lines)


def _ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character.translate(_FOLDED))[0]
    return base if base.isascii() else "?"
