"""What one seat, or a spectator (seat None), may see. Built up from what is allowed."""

from msgspec import Struct

from engine.cards import Card
from engine.events import Dealt, Drew, Event
from engine.game import Game, Need
from engine.moves import Reason
from engine.rules import is_twins_race, misfit, others


class View(Struct, frozen=True, kw_only=True):
    seat: int | None
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    pile: int
    top: Card | None
    turn: int  # during a race, who started it; at the end, the winner
    direction: int  # 1 towards higher seats, -1 towards lower
    need: Need
    called: tuple[int, ...]
    turns: int
    reshuffled: bool = False

    @property
    def twins(self) -> bool:
        """Whether a race is running that the quickest wins."""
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
        """The other seats that hold one card and have not called."""
        return tuple(
            seat
            for seat, count in enumerate(self.counts)
            if count == 1 and seat != self.seat and seat not in self.called
        )

    @property
    def up_next(self) -> list[int]:
        """Everyone but the seat whose turn it is, in turn order: in a race, the slappers."""
        return others(self.turn, self.direction, len(self.counts))

    def why_not(self, card: Card) -> Reason | None:
        if self.seat != self.turn and self.need not in (Need.SLAPS, Need.NOTHING):
            return Reason.NOT_YOUR_TURN
        return misfit(card, self.top, self.need, len(self.hand))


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
    match event:
        case Dealt(first, hands):
            seen = (hand if s == seat else (None,) * len(hand) for s, hand in enumerate(hands))
            return Dealt(first, tuple(seen))
        case Drew(drawer, cards, reason) if drawer != seat:
            return Drew(drawer, (None,) * len(cards), reason)
    return event
