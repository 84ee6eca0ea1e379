"""The bots. Each sees only what a player in its seat would, and plays at a person's speed."""

from collections.abc import Callable
from enum import StrEnum
from math import inf
from random import Random

from msgspec import Struct

from engine.cards import JOKER, Card, Figure
from engine.moves import Call, Draw, Play
from engine.view import View

_CROWDED_TABLE = 4  # From this many seats on, a sharp bot is slow to lay its panthers.


class Level(StrEnum):
    """How well a bot plays, from the weakest to the strongest."""

    GENTLE = "gentle"
    NORMAL = "normal"
    SHARP = "sharp"


class BotSettings(Struct, frozen=True, kw_only=True):
    """How the bots of one level play: which cards they prefer, their speed and their mistakes."""

    names: tuple[str, ...]  # The names that bots of this level take.
    worth: Callable[[View, Card], float]  # Scores a playable card. The bot lays the best.
    pace: float  # The usual number of seconds that the bot thinks before a move.
    # The bot's base reaction time, in seconds. Most slaps are a little slower, and a few are much
    # slower.
    reaction: float
    forgets: float  # The probability that the bot forgets to call "Gorilla!".
    notices: float  # The probability that the bot catches a player who has forgotten to call.

    def choose(self, view: View, rng: Random) -> Card | None:
        """Return the card to lay, or None if the bot must draw. Ties are broken at random."""
        return max(
            view.playable, key=lambda card: (self.worth(view, card), rng.random()), default=None
        )

    def turn(
        self, view: View, rng: Random, forgets: bool | None = None
    ) -> list[Call | Play | Draw]:
        """Return the moves of the bot's turn: a draw, a play, or a call and then a play.

        `forgets` says whether the bot forgets to call. With None, that is decided at random.
        """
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


def _gentle_worth(view: View, card: Card) -> float:
    """Prefer the cards that make no other player draw or miss a turn."""
    return -1 if card.figure in (Figure.GORILLA, Figure.PANTHER, Figure.MONKEY) else 0


def playful_worth(view: View, card: Card) -> float:
    """Choose as a gentle bot does, but lay a gorilla as readily as any harmless card."""
    return 0 if card.figure is Figure.GORILLA else _gentle_worth(view, card)


def _count_of_same_colour(view: View, card: Card) -> float:
    return sum(held.colour is card.colour for held in view.hand)


def _sharp_worth(view: View, card: Card) -> float:
    """Prefer cards that leave a varied hand, or that hold back a player who is about to win."""
    if card == JOKER:
        # The joker fits any animal, so the bot keeps it. But it cannot be the last card, so the bot
        # lays it when two cards are left.
        return inf if len(view.hand) == 2 else -inf
    rest = list(view.hand)
    rest.remove(card)
    colours = {held.colour for held in rest if held.colour}
    figures = {held.figure for held in rest if held.is_animal}
    worth = 5 * len(colours) + 4 * len(figures) + 1.5 * _count_of_same_colour(view, card)
    next_count, *_, previous_count = (view.counts[seat] for seat in view.up_next)
    opponent_near_win = min(view.counts[seat] for seat in view.up_next) <= 2
    match card.figure:
        case Figure.PANTHER if len(view.counts) >= _CROWDED_TABLE:
            # A panther makes every other player draw, so here it adds far more cards to the hands
            # than it removes. If the bots were eager to lay panthers, the pile would run dry, each
            # panther would be reshuffled and drawn again at once, and nobody would ever win.
            worth -= 3
        case Figure.GORILLA | Figure.PANTHER:
            worth += 9 if opponent_near_win else 3
        case Figure.MONKEY:
            worth += 5 if next_count <= 2 else 2
        case Figure.ELEPHANT:
            worth += 1.5 if next_count < previous_count else -1.5
    return worth


BOT_SETTINGS = {
    Level.GENTLE: BotSettings(
        names=("Doudou", "Mimi", "Nono", "Lulu", "Bibi", "Fifi"),
        worth=_gentle_worth,
        pace=2.0,
        reaction=1.3,
        forgets=0.4,
        notices=0.0,
    ),
    Level.NORMAL: BotSettings(
        names=("Coco", "Banjo", "Kiwi", "Mango", "Pixel", "Tango"),
        worth=_count_of_same_colour,
        pace=1.5,
        reaction=0.55,
        forgets=0.2,
        notices=0.5,
    ),
    Level.SHARP: BotSettings(
        names=("Flash", "Ninja", "Turbo", "Cobra", "Laser", "Zigzag"),
        worth=_sharp_worth,
        pace=1.1,
        reaction=0.3,
        forgets=0.03,
        notices=0.9,
    ),
}
