"""Each card has a whole name, so that its colour can agree with its animal."""

from engine.cards import DECK, Card
from gorilla_tui.text.language import pgettext

NAME, LAID = "card", "card, as the object of a verb"  # These are contexts.


def card_name(card: Card) -> str:
    """By itself, or in a list."""
    return pgettext(NAME, str(card))


def the_card(card: Card) -> str:
    """With its article, and in the case that "plays" takes."""
    return pgettext(LAID, _with_article(card))


def messages() -> list[tuple[str, str]]:
    """With their contexts, for the catalogues. No extractor would find them."""
    return [(NAME, str(card)) for card in DECK] + [(LAID, _with_article(card)) for card in DECK]


def _with_article(card: Card) -> str:
    return f"the {card}"
