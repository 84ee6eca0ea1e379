"""What one seat, or a spectator, is allowed to see of a game.

A view is built by copying the permitted fields, so a new secret in `Game` is hidden by default.
"""

from msgspec import Struct

from engine.cards import Card
from engine.events import Dealt, Drew, Event
from engine.game import Game, Need
from engine.moves import Reason
from engine.rules import is_twins_race, others, why_not_playable


class View(Struct, frozen=True, kw_only=True):
    """A game as one player or a spectator sees it: no other player's cards, and no seed."""

    seat: int | None  # The viewer's seat, or None for a spectator.
    hand: tuple[Card, ...]
    counts: tuple[int, ...]  # How many cards each seat holds.
    pile: int  # How many cards are left to draw.
    top: Card | None
    # The seat whose turn it is. During a race, this is the seat that started the race. Once the
    # game is over, it is the winner's seat.
    turn: int
    direction: int  # 1 if play goes towards higher seat numbers, and -1 if towards lower.
    need: Need
    called: tuple[int, ...]  # The seats whose call of "Gorilla!" still holds.
    turns: int  # How many plays, draws and races there have been.
    reshuffled: bool = False  # Whether the pot has been shuffled into a new pile yet.

    @property
    def twins(self) -> bool:
        """Whether a race for twins is running."""
        return is_twins_race(self.top, self.need)

    @property
    def winner(self) -> int | None:
        return self.turn if self.need is Need.NOTHING else None

    @property
    def my_turn(self) -> bool:
        return self.seat == self.turn and self.need not in (Need.SLAPS, Need.NOTHING)

    @property
    def playable(self) -> tuple[Card, ...]:
        return tuple(card for card in self.hand if self.why_not(card) is None)

    @property
    def may_call(self) -> bool:
        return 0 < len(self.hand) <= (2 if self.my_turn else 1) and self.seat not in self.called

    @property
    def lapsed(self) -> tuple[int, ...]:
        """The seats, other than the viewer's, that hold one card and have not called."""
        return tuple(
            seat
            for seat, count in enumerate(self.counts)
            if count == 1 and seat != self.seat and seat not in self.called
        )

    @property
    def up_next(self) -> list[int]:
        """Every seat except `turn`, in turn order. During a race, these are the seats that slap."""
        return others(self.turn, self.direction, len(self.counts))

    def why_not(self, card: Card) -> Reason | None:
        """Return why the viewer cannot lay `card` now, or None if the card can be laid."""
        if self.seat != self.turn and self.need not in (Need.SLAPS, Need.NOTHING):
            return Reason.NOT_YOUR_TURN
        return why_not_playable(card, self.top, self.need, len(self.hand))


def view_of(game: Game, seat: int | None) -> View:
    return View(
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        counts=tuple(map(len, game.hands)),
        pile=len(game.pile),
        top=game.top,
        turn=game.turn,
        direction=game.direction,
        need=game.need,
        called=tuple(sorted(game.called)),
        turns=game.turns,
        reshuffled=game.shuffles > 1,
    )


def seen_by(event: Event, seat: int | None) -> Event:
    """Return `event` with None for each card that `seat` may not see. Seat None is a spectator."""
    match event:
        case Dealt(first, hands):
            seen = (hand if s == seat else (None,) * len(hand) for s, hand in enumerate(hands))
            return Dealt(first, tuple(seen))
        case Drew(drawer, cards, reason) if drawer != seat:
            return Drew(drawer, (None,) * len(cards), reason)
    return event
