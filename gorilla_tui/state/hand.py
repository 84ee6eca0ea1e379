"""The card under the cursor, and which presses really mean a move."""

from collections.abc import Iterable
from math import inf

from engine.cards import DECK, Card
from engine.view import View

DOUBLE_PRESS = 0.4  # seconds within which a second press is a slip of the finger
AUTO_REPEAT = 0.1  # seconds; presses closer than this come from a held key
_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_DECK_ORDER.__getitem__)


def must_draw(view: View) -> bool:
    return view.my_turn and not view.playable


def should_call(view: View) -> bool:
    return view.may_call and (len(view.hand) == 1 or bool(view.playable))


class HandCursor:
    def __init__(self) -> None:
        self.index = 0
        self._aimed_for: int | None = None  # the turn
        self._moved_at = self._tried_at = -inf

    def start_over(self) -> None:
        self.index, self._aimed_for, self._moved_at, self._tried_at = 0, None, -inf, -inf

    def card(self, view: View) -> Card:
        return in_order(view.hand)[self.index]

    def aim(self, view: View) -> None:
        """When our turn comes, go to the nearest card that fits: a child needs only Enter."""
        hand = in_order(view.hand)
        self.index = max(min(self.index, len(hand) - 1), 0)
        if view.playable and view.turns != self._aimed_for:
            self._aimed_for = view.turns
            indexes = (index for index, card in enumerate(hand) if view.why_not(card) is None)
            self.index = min(indexes, key=lambda index: abs(index - self.index))

    def step(self, view: View, step: int) -> None:
        self.index = (self.index + step) % max(len(view.hand), 1)

    def is_slip(self, at: float) -> bool:
        """Note a press. Whether it comes from a held key, or too soon after a move."""
        before, self._tried_at = self._tried_at, at
        return at - before < AUTO_REPEAT or at - self._moved_at < DOUBLE_PRESS

    def moved(self, at: float) -> None:
        self._moved_at = at
