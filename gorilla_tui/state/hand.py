"""A player's own hand: how it is sorted, which card is selected, and which presses are slips."""

from collections.abc import Iterable
from math import inf

from engine.cards import DECK, Card
from engine.view import View

DOUBLE_PRESS = 0.4  # A second press within this many seconds is taken for a slip of the finger.
AUTO_REPEAT = 0.1  # Presses that are fewer seconds apart than this come from a held key.
DRUMMING_TAIL = 1.5  # A player who drums on a gorilla may take this many seconds to stop.
_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Sort cards as a hand is shown, which is as `DECK` lists them."""
    return sorted(cards, key=_DECK_ORDER.__getitem__)


def card_beside_the_answer(view: View) -> Card | None:
    """Return the card on which a lesson's cursor starts, so that the learner has to choose.

    It does not fit, and it lies as near as possible to a card that does. Returns None if the hand
    offers no such choice.
    """
    hand = in_order(view.hand)
    fitting = [index for index, card in enumerate(hand) if card in view.playable]
    others = [index for index in range(len(hand)) if index not in fitting]
    if not (fitting and others):
        return None
    return hand[min(others, key=lambda index: abs(index - fitting[0]))]


def must_draw(view: View) -> bool:
    return view.my_turn and not view.playable


def should_call(view: View) -> bool:
    """Return whether the player holds one card, or is about to, and has not called Gorilla."""
    return view.may_call and (len(view.hand) == 1 or bool(view.playable))


class Drumming:
    """Recognises presses that began during a race, and have gone on since with no pause.

    `web/page/slips.js` does the same for the page.
    """

    def __init__(self) -> None:
        self.goes_on = False  # The latest press was part of such a run. It must answer no question.
        # The latest press was probably meant for the gorilla, so it must make no move either. This
        # ends by itself, or an eager player who never paused could never lay a card.
        self.is_tail = False
        self._pressed_at = self._slapped_at = -inf

    def note(self, at: float, during_race: bool) -> None:
        """Record any key or click."""
        gap, self._pressed_at = at - self._pressed_at, at
        if during_race:
            self._slapped_at = at
        self.goes_on = during_race or (self.goes_on and gap < DOUBLE_PRESS)
        self.is_tail = self.goes_on and (at - self._slapped_at < DRUMMING_TAIL or gap < AUTO_REPEAT)


class HandCursor:
    """The selected card in a player's hand, for the front ends that have a keyboard.

    The cursor also times the player's presses, so that a slip of the finger makes no move.
    """

    def __init__(self) -> None:
        self.index = 0
        # The number of the turn on which the cursor last moved itself to a playable card.
        self._aimed_on_turn: int | None = None
        self._moved_at = self._pressed_at = -inf
        self.ignoring_until = -inf  # Until this time, the hand shows that a press was ignored.

    def start_over(self) -> None:
        self.index, self._aimed_on_turn, self._moved_at, self._pressed_at = 0, None, -inf, -inf

    def card(self, view: View) -> Card:
        return in_order(view.hand)[self.index]

    def aim(self, view: View, is_lesson: bool = False) -> None:
        """Keep the cursor within the hand, and move it to the nearest playable card once a turn.

        A young child can then play by pressing only Enter. A lesson teaches choosing, so there the
        cursor starts beside the playable card.
        """
        hand = in_order(view.hand)
        self.index = max(min(self.index, len(hand) - 1), 0)
        if view.playable and view.turns != self._aimed_on_turn:
            self._aimed_on_turn = view.turns
            indexes = (index for index, card in enumerate(hand) if view.why_not(card) is None)
            self.index = min(indexes, key=lambda index: abs(index - self.index))
            if is_lesson and (card := card_beside_the_answer(view)):
                self.index = hand.index(card)

    def step(self, view: View, step: int) -> None:
        self.index = (self.index + step) % max(len(view.hand), 1)

    def is_slip(self, at: float) -> bool:
        """Record a press, and return whether it comes from a held key or too soon after a move."""
        before, self._pressed_at = self._pressed_at, at
        return at - before < AUTO_REPEAT or at - self._moved_at < DOUBLE_PRESS

    def moved(self, at: float) -> None:
        """Record the time at which the player played or drew a card."""
        self._moved_at, self.ignoring_until = at, -inf

    def ignored(self, at: float) -> None:
        """Record the time of a press that was taken for a slip."""
        self.ignoring_until = at + DOUBLE_PRESS
