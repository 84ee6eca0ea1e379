"""The 45 cards."""

from enum import StrEnum
from typing import Self

from msgspec import Struct


class Colour(StrEnum):
    """The colour of the bus on a card."""

    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"


class Figure(StrEnum):
    """Who rides the bus on a card: one of ten animals, the gorilla or the joker."""

    TIGER = "tiger"
    CROCODILE = "crocodile"
    ZEBRA = "zebra"
    LION = "lion"
    GIRAFFE = "giraffe"
    HIPPO = "hippo"
    PARROT = "parrot"
    PANTHER = "panther"
    MONKEY = "monkey"
    ELEPHANT = "elephant"
    GORILLA = "gorilla"
    JOKER = "joker"


class Card(Struct, frozen=True, array_like=True):
    """One playing card: a figure on a coloured bus. Only the joker has no colour."""

    colour: Colour | None
    figure: Figure

    def __post_init__(self) -> None:
        if (self.colour is None) != (self.figure is Figure.JOKER):
            raise ValueError("every card but the joker has a colour")

    def __str__(self) -> str:
        return f"{self.colour} {self.figure}" if self.colour else str(self.figure)

    @classmethod
    def named(cls, name: str) -> Self:
        """Return the card with this English name, such as "red tiger" or "joker"."""
        colour, _, figure = name.rpartition(" ")
        return cls(Colour(colour) if colour else None, Figure(figure))

    @property
    def is_animal(self) -> bool:
        return self.figure not in (Figure.GORILLA, Figure.JOKER)

    @property
    def is_plain(self) -> bool:
        """Whether the card is an animal that has no special effect."""
        special = (Figure.PANTHER, Figure.MONKEY, Figure.ELEPHANT)
        return self.is_animal and self.figure not in special


JOKER = Card(None, Figure.JOKER)
# A saved game is rebuilt by shuffling this sequence again, so the sequence must never change.
DECK = (*(Card(c, f) for c in Colour for f in Figure if f is not Figure.JOKER), JOKER)
