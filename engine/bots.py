"""Bots. Each decides from its own view alone, and takes a person's time over it."""

from collections.abc import Callable
from enum import StrEnum
from math import inf
from random import Random

from msgspec import Struct

from engine.cards import JOKER, Card, Figure
from engine.moves import Call, Draw, Play
from engine.view import View


class Level(StrEnum):
    GENTLE = "gentle"
    NORMAL = "normal"
    SHARP = "sharp"


class BotSettings(Struct, frozen=True, kw_only=True):
    names: tuple[str, ...]
    worth: Callable[[View, Card], float]  # how much it wants to lay a card
    pace: float  # seconds of thought before a move
    reaction: float  # seconds; a slap is a little slower than this, now and then much slower
    forgets: float  # its chance of not calling
    notices: float  # its chance of catching a lapse

    def choose(self, view: View, rng: Random) -> Card | None:
        """The card to lay, or None to draw."""
        return max(
            view.playable, key=lambda card: (self.worth(view, card), rng.random()), default=None
        )

    def turn(
        self, view: View, rng: Random, forgets: bool | None = None
    ) -> list[Call | Play | Draw]:
        """Its moves on its own turn. Unless told whether it `forgets` to call, the dice say."""
        seat, card = view.turn, self.choose(view, rng)
        if card is None:
            return [Draw(seat)]
        if len(view.hand) != 2 or not view.may_call:
            return [Play(seat, card)]
        forgets = rng.random() < self.forgets if forgets is None else forgets
        return [Play(seat, card)] if forgets else [Call(seat), Play(seat, card)]

    def thinking_time(self, rng: Random) -> float:
        return self.pace * rng.uniform(0.75, 1.35)

    def slapping_time(self, rng: Random) -> float:
        return self.reaction * (rng.gauss(1, 0.1) + rng.expovariate(4))


def _kindest(view: View, card: Card) -> float:
    """Put off the cards that hurt someone."""
    return -(card.figure in (Figure.GORILLA, Figure.PANTHER, Figure.MONKEY))


def _longest_colour(view: View, card: Card) -> float:
    return sum(held.colour is card.colour for held in view.hand)


def _sharpest(view: View, card: Card) -> float:
    """Keep a hand that fits whatever comes, and hold back whoever is about to win."""
    if card == JOKER:
        # It gets us out of being stuck, but cannot be the last card.
        return inf if len(view.hand) == 2 else -inf
    rest = list(view.hand)
    rest.remove(card)
    colours = {held.colour for held in rest if held.colour}
    figures = {held.figure for held in rest if held.is_animal}
    worth = 5 * len(colours) + 4 * len(figures) + 1.5 * _longest_colour(view, card)
    following, *_, previous = (view.counts[seat] for seat in view.up_next)
    threat = min(view.counts[seat] for seat in view.up_next) <= 2
    match card.figure:
        case Figure.GORILLA | Figure.PANTHER:
            worth += 9 if threat else 3
        case Figure.MONKEY:
            worth += 5 if following <= 2 else 2
        case Figure.ELEPHANT:
            worth += 1.5 if following < previous else -1.5
    return worth


BOT_SETTINGS = {
    Level.GENTLE: BotSettings(
        names=("Doudou", "Mimi", "Nono", "Lulu", "Bibi", "Fifi"),
        worth=_kindest,
        pace=2.0,
        reaction=1.3,
        forgets=0.4,
        notices=0.0,
    ),
    Level.NORMAL: BotSettings(
        names=("Coco", "Banjo", "Kiwi", "Mango", "Pixel", "Tango"),
        worth=_longest_colour,
        pace=1.5,
        reaction=0.55,
        forgets=0.2,
        notices=0.5,
    ),
    Level.SHARP: BotSettings(
        names=("Flash", "Ninja", "Turbo", "Cobra", "Laser", "Zigzag"),
        worth=_sharpest,
        pace=1.1,
        reaction=0.3,
        forgets=0.03,
        notices=0.9,
    ),
}
