"""Adjusts the output of a repaint for terminals that lack characters or differ on their widths."""

import os
import re

from rich.cells import cell_len

# Replacements for the characters that the fonts of the Windows console and the Linux console lack.
# Neither console falls back on another font.
SPARES = str.maketrans("★✓▁▂▃▅▆▇▏╭╮╰╯", "*√__▄█■█│┌┐└┘")
_LACKS_CHARACTERS = os.environ.get("TERM") == "linux" or (
    os.name == "nt" and "WT_SESSION" not in os.environ
)
# Terminals agree on the widths of Latin, Greek and Cyrillic letters, and of the symbols that the
# game draws. This matches any other character.
_UNCERTAIN_WIDTH = re.compile("[^\0-\u02ff\u0370-\u0482\u1e00-\u2bff]")
# Matches an escape sequence, a phrase of words with single spaces between, or a run of spaces.
_PIECE = re.compile(r"\x1b\[(?P<numbers>[\d;]*)(?P<code>.)|[^\x1b ]+(?: [^\x1b ]+)*| +")


def for_terminal(output: str) -> str:
    return _keep_columns_aligned(output.translate(SPARES) if _LACKS_CHARACTERS else output)


def _keep_columns_aligned(output: str) -> str:
    """Keep a character of uncertain width from shifting the rest of its row.

    A terminal may draw a player's name wider or narrower than Rich measured it. So each phrase that
    holds such a character is first written as spaces, and is written at the end of the output, at
    an absolute position. A phrase that is too wide then covers the blank cells after it. Any text
    that it might also cover is written again afterwards.
    """
    if not _UNCERTAIN_WIDTH.search(output):
        return output
    pieces, deferred = [], []
    row, column, style, overflow_end = 1, 1, "", (0, 0)
    for found in _PIECE.finditer(output):
        piece = found[0]
        if found["code"] == "H":
            row, column = map(int, found["numbers"].split(";"))
        elif found["code"] == "m":
            style = piece
        elif found["code"] is None:
            text = piece.rstrip("\n")
            uncertain = _UNCERTAIN_WIDTH.search(text)
            if uncertain or (text.strip() and row == overflow_end[0] and column < overflow_end[1]):
                deferred.append(f"\x1b[{row};{column}H{style}{text}\x1b[0m")
            if uncertain:
                overflow_end = row, column + cell_len(text) + len(_UNCERTAIN_WIDTH.findall(text))
                piece = " " * cell_len(text) + piece[len(text) :]
            column += cell_len(text)
        pieces.append(piece)
    return "".join(pieces + deferred)
