"""The 45 cards."""

from enum import StrEnum
from typing import Self

from msgspec import Struct


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"


class Figure(StrEnum):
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
    colour: Colour | None
    figure: Figure

    def __post_init__(self) -> None:
        if (self.colour is None) != (self.figure is Figure.JOKER):
            raise ValueError("every card but the joker has a colour")

    def __str__(self) -> str:
        return f"{self.colour} {self.figure}" if self.colour else str(self.figure)

    @classmethod
    def named(cls, name: str) -> Self:
        """The card that prints as `name`: "red tiger" or "joker"."""
        colour, _, figure = name.rpartition(" ")
        return cls(Colour(colour) if colour else None, Figure(figure))

    @property
    def is_animal(self) -> bool:
        return self.figure not in (Figure.GORILLA, Figure.JOKER)

    @property
    def is_plain(self) -> bool:
        """An animal with no effect."""
        special = (Figure.PANTHER, Figure.MONKEY, Figure.ELEPHANT)
        return self.is_animal and self.figure not in special


JOKER = Card(None, Figure.JOKER)
# Saved games replay their shuffle from this order, so it can never change.
DECK = (*(Card(c, f) for c in Colour for f in Figure if f is not Figure.JOKER), JOKER)
