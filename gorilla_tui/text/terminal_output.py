"""Last changes to a frame of escape codes, for terminals that differ from the ideal one."""

import os
import re

from rich.cells import cell_len

# What the Windows console's font and Linux's own console lack. Neither borrows from another font.
SPARES = str.maketrans("★✓▁▂▃▅▆▇▏╭╮╰╯", "*√__▄█■█│┌┐└┘")
_BARE_CONSOLE = os.environ.get("TERM") == "linux" or (
    os.name == "nt" and "WT_SESSION" not in os.environ
)
# Terminals agree on the width of Latin, Greek and Cyrillic letters, and of our own signs.
_UNSURE = re.compile("[^\0-\u02ff\u0370-\u0482\u1e00-\u2bff]")
_PIECE = re.compile(r"\x1b\[(?P<numbers>[\d;]*)(?P<code>.)|[^\x1b ]+(?: [^\x1b ]+)*| +")


def for_terminal(output: str) -> str:
    return in_line(output.translate(SPARES) if _BARE_CONSOLE else output)


def in_line(output: str) -> str:
    """A terminal may draw a name wider or narrower than we measured, and so shift its row.

    So each phrase of unsure width is left blank, and written last, in its own place. All else
    stays in line, and a phrase that is too wide runs over the blank after it, but no further.
    """
    if not _UNSURE.search(output):
        return output
    pieces, phrases = [], []
    row, column, style, reach = 1, 1, "", (0, 0)
    for found in _PIECE.finditer(output):
        piece = found[0]
        if found["code"] == "H":
            row, column = map(int, found["numbers"].split(";"))
        elif found["code"] == "m":
            style = piece
        elif found["code"] is None:
            text = piece.rstrip("\n")
            unsure = _UNSURE.search(text)
            if unsure or (text.strip() and row == reach[0] and column < reach[1]):
                phrases.append(f"\x1b[{row};{column}H{style}{text}\x1b[0m")
            if unsure:
                reach = row, column + cell_len(text) + len(_UNSURE.findall(text))
                piece = " " * cell_len(text) + piece[len(text) :]
            column += cell_len(text)
        pieces.append(piece)
    return "".join(pieces + phrases)
