"""Reads the page's scripts and stylesheets, without the comments that only people need."""

from functools import cache
from pathlib import Path

from pygments.lexers.css import CssLexer
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Whitespace

PAGE = Path(__file__).with_name("page")
_LEXERS = {".css": CssLexer, ".js": JavascriptLexer}


@cache
def source(name: str) -> str:
    """Return a script or a stylesheet of the page, with no comments, blank lines or indents."""
    file = PAGE / name
    return without_comments(file.read_text("utf-8"), file.suffix)


def without_comments(text: str, suffix: str) -> str:
    """Strip the text of a file with that suffix. Every line of code stays a line of its own."""
    kept, gap = list[str](), ""
    for kind, token in _LEXERS[suffix]().get_tokens(text):
        # The lexer calls "!important" a `Comment.Preproc`, but that is code.
        if kind in Whitespace or (kind in Comment and kind not in Comment.Preproc):
            gap = "\n" if "\n" in gap + token else " "
        elif token:
            kept += [gap, token] if kept else [token]
            gap = ""
    return "".join(kept) + "\n"
