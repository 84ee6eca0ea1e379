"""Parses a number or a name that the player typed.

Each function raises a `ValueError` whose message tells the player what is wrong.
"""

from gorilla_tui.text.language import _
from net.model.names import clean


def number_in(text: str, low: int, high: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise ValueError(_("That takes a number from {low} to {high}.").format(low=low, high=high))
    return int(text)


def name_in(text: str) -> str:
    if name := clean(text):
        return name
    raise ValueError(_("That takes a name, in letters."))
