"""The animations and short-lived messages that show what has just happened in a game.

A screen always draws the latest scene, and draws these effects on top. The player therefore never
has to wait for an effect to end before pressing a key.
"""

from collections import deque
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from engine.cards import Card, Figure
from engine.events import (
    AnyRace,
    Called,
    Caught,
    Cause,
    Dealt,
    Drew,
    Event,
    Played,
    Raced,
    Reversed,
    Skipped,
    TwinsRaced,
    Won,
)
from engine.game import Need
from engine.view import View
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from net.api.scene import GameEvents, ReactionSeen

FLIGHT_SECONDS = 0.3  # A card takes this long to cross the table.
DEAL_SECONDS = 0.8  # All the cards of a deal leave the pile within this time.
RIBBON_SECONDS = 1.6
BADGE_SECONDS = 2.5
PHOTO_FINISH_SECONDS = 5.0
# The player who restarts after a race has their turn at once, so they see the photo finish for only
# this many seconds.
GLANCE_SECONDS = 2.0


class Pile(Enum):
    """One of the two piles of cards on the table: the draw pile, or the pot of discards."""

    DRAW = auto()
    POT = auto()


class MessageTone(Enum):
    """Whether a message is good, bad or only unusual. Each front end gives each mood a colour."""

    GOOD = auto()
    BAD = auto()
    ODD = auto()


class Flight(NamedTuple):
    """The animation of one card that moves between a pile and a seat, given by its number."""

    card: Card | None  # None stands for a card that is face down.
    source: Pile | int
    target: Pile | int
    start: float
    covers: Card | None = None  # The pot goes on showing this card until the flying card lands.

    @property
    def end(self) -> float:
        return self.start + FLIGHT_SECONDS


class TimedText(NamedTuple):
    """A short message that is shown until a given time: a badge, a ribbon or a refusal."""

    text: str
    mood: MessageTone
    until: float
    # If the message says that a seat misses its turn, this is that seat.
    skipped_seat: int | None = None
    cards_drawn: int = 0  # If the message says that a seat has drawn cards, this is how many.


def restarting_seat(race: AnyRace) -> int | None:
    """Return the seat that plays after a race: the loser, or the winner of a race for twins."""
    return race.loser if isinstance(race, Raced) else race.winner


class Effects:
    """The events of one game so far, and the animations and messages that they have started."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        # This many of the first events were received while catching up, and so were not all seen as
        # they happened.
        self.missed = 0
        # A badge is a message beside one player's seat. The key is that player's name.
        self.badges: dict[str, TimedText] = {}
        # Each reaction is kept as the sender's name, the text and the time.
        self.reactions: deque[tuple[str, str, float]] = deque(maxlen=8)
        # The ribbon is a message across the table, for everyone.
        self.ribbon: TimedText | None = None
        self.race: AnyRace | None = None  # This is the latest race, which the photo finish shows.
        self.race_laid_by = 0  # The seat whose card started that race.
        # The photo finish shows until `race_until`, and a change of direction is highlighted until
        # `turning_until`.
        self.race_until = self.turning_until = self.won_at = -inf
        self._flights: list[Flight] = []
        self._last_played: Card | None = None

    @property
    def headline(self) -> int | None:
        """The index in `events` of the last thing that a player did.

        Consequences, such as a skipped turn or a penalty, do not count.
        """
        for number in reversed(range(len(self.events))):
            match self.events[number]:
                case Dealt() | Played() | Raced() | TwinsRaced() | Called() | Caught() | Won():
                    return number
                case Drew(reason=Cause.STUCK):
                    return number
        return None

    def last_to_lay(self, before: int) -> int:
        """Return the seat that laid the last card before the event at this index."""
        earlier = (self.events[number] for number in reversed(range(before)))
        return next((event.seat for event in earlier if isinstance(event, Played)), 0)

    def is_lucky_draw(self, number: int) -> bool:
        """Return whether the event at this index plays a card that its player has just drawn."""
        match self.events[max(number - 1, 0) : number + 1]:
            case [Drew(drawer, _cards, Cause.STUCK), Played(seat)]:
                return drawer == seat
        return False

    def clear_for_turn(self, view: View, now: float) -> None:
        """Remove the effects that would contradict or hide a turn that has just begun."""
        self.badges = {
            name: badge for name, badge in self.badges.items() if badge.skipped_seat != view.turn
        }
        if self.ribbon and self.ribbon.skipped_seat == view.turn:
            self.ribbon = None
        if view.my_turn and self.race:
            is_ours = restarting_seat(self.race) == view.seat
            restarts = is_ours and view.need is Need.RESTART and view.playable
            self.race_until = min(self.race_until, now + GLANCE_SECONDS if restarts else now)

    def flying(self, now: float) -> list[Flight]:
        """Forget the flights that have ended, and return the rest."""
        self._flights = [flight for flight in self._flights if now < flight.end]
        return self._flights

    def landing(self, render_time: RenderTime) -> Flight | None:
        """Return the flight of the next card that will reach the pot."""
        to_the_pot = (flight for flight in self._flights if flight.target is Pile.POT)
        return next((flight for flight in to_the_pot if render_time.before(flight.end)), None)

    def react(self, happened: ReactionSeen, now: float) -> None:
        _smiley, text = words.REACTIONS[happened.reaction]
        badge_text = words.with_smiley(happened.reaction)
        self.badges[happened.name] = TimedText(badge_text, MessageTone.ODD, now + BADGE_SECONDS)
        self.reactions.append((happened.name, _(text), now))

    def follow(self, happened: GameEvents, now: float, animated: bool) -> None:
        """Record new events, and start their effects unless the screen is only catching up."""
        start = now
        for event in happened.events:
            match event:
                case Dealt():
                    self.events, self._flights = [], []
                    self.race = self.ribbon = self._last_played = None
                    self.won_at = -inf
                case Raced() | TwinsRaced():
                    self.race = None if restarting_seat(event) is None else event
                    self.race_laid_by = self.last_to_lay(before=len(self.events))
            self.events.append(event)
            if isinstance(event, Dealt) or not happened.live:
                self.missed = 0 if happened.live else len(self.events)
            if happened.live:
                self._add_messages(event, happened, now)
                if animated:
                    start = self._add_flights(event, start)
            if isinstance(event, Played):
                self._last_played = event.card

    def _add_messages(self, event: Event, happened: GameEvents, now: float) -> None:
        skipped_seat = event.seat if isinstance(event, Skipped) else None

        def badge(seat: int, text: str, mood: MessageTone, drawn: int = 0) -> None:
            name = happened.setup.seats[seat].name
            self.badges[name] = TimedText(text, mood, now + BADGE_SECONDS, skipped_seat, drawn)

        def ribbon(mood: MessageTone, mark: str) -> None:
            text = f"{mark} {words.commentary(event, happened.setup, happened.bot_won)} {mark}"
            self.ribbon = TimedText(text, mood, now + RIBBON_SECONDS, skipped_seat)

        match event:
            case Played(seat, card):
                self.ribbon = None
                if self.is_lucky_draw(len(self.events) - 1):
                    badge(seat, _("Lucky draw!"), MessageTone.GOOD)
                if card.figure is Figure.PANTHER:
                    text = _("+1 Everyone else draws! +1")
                    self.ribbon = TimedText(text, MessageTone.BAD, now + RIBBON_SECONDS)
            case Drew(seat, cards, _reason) if cards:
                badge(seat, f"+{len(cards)} {'▌' * len(cards)}", MessageTone.BAD, len(cards))
            case Skipped(seat):
                badge(seat, _("× Skipped! ×"), MessageTone.ODD)
                ribbon(MessageTone.ODD, "×")
            case Reversed():
                self.turning_until = now + RIBBON_SECONDS
                ribbon(MessageTone.ODD, "◄►")
            case Raced() | TwinsRaced():
                self.race_until = now + PHOTO_FINISH_SECONDS
            case Called():
                ribbon(MessageTone.GOOD, "★")
            case Caught():
                ribbon(MessageTone.BAD, "!")
            case Won():
                self.won_at = now
                # Nobody has a turn to miss any more, so the result must not say so.
                self.badges = {n: b for n, b in self.badges.items() if b.skipped_seat is None}
                ribbon(MessageTone.GOOD, "★★★")

    def _add_flights(self, event: Event, start: float) -> float:
        """Schedule the flights of an event's cards, and return when the next event's may start."""
        match event:
            case Dealt(_first, hands):
                cards = [
                    (seat, card)
                    for one_each in zip(*hands, strict=False)
                    for seat, card in enumerate(one_each)
                ]
                for n, (seat, card) in enumerate(cards):
                    leaves_at = start + DEAL_SECONDS * n / len(cards)
                    self._flights.append(Flight(card, Pile.DRAW, seat, leaves_at))
            case Played(_seat, Card(figure=Figure.GORILLA)):
                self._flights = []
            case Played(seat, card):
                self._flights.append(Flight(card, seat, Pile.POT, start, self._last_played))
                return start + FLIGHT_SECONDS
            case Drew(seat, drawn, reason):
                for n, card in enumerate(drawn):
                    leaves_at = start + n * FLIGHT_SECONDS / 3
                    self._flights.append(Flight(card, Pile.DRAW, seat, leaves_at))
                if reason is Cause.STUCK:
                    return start + FLIGHT_SECONDS
        return start
