"""The translated names of the cards.

Each card's name is translated whole, because in many languages the colour must agree with the
animal.
"""

from engine.cards import DECK, Card
from gorilla_tui.text.language import pgettext

NAME, LAID = "card", "card, as the object of a verb"  # These are gettext contexts.


def card_name(card: Card) -> str:
    """Return the card's name as it is written by itself or in a list, such as "red tiger"."""
    return pgettext(NAME, str(card))


def the_card(card: Card) -> str:
    """Return the card's name as the object of "plays", with its article: "the red tiger"."""
    return pgettext(LAID, _with_article(card))


def messages() -> list[tuple[str, str]]:
    """Return the context and the English text of every card name, for the catalogues.

    The names are built at run time, so a tool that extracts strings from the source misses them.
    """
    return [(NAME, str(card)) for card in DECK] + [(LAID, _with_article(card)) for card in DECK]


def _with_article(card: Card) -> str:
    return f"the {card}"
