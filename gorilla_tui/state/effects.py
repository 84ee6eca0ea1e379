"""What has just happened at the table, and until when each thing shows.

The scene is always drawn as it stands. All of this is laid over it, so nothing here delays a key.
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
from net.api.scene import Happened, Reacted

FLIGHT = 0.3
DEALING = 0.8
RIBBON = 1.6
BADGE = 2.5
PHOTO_FINISH = 5.0
GLANCE = 2.0  # at the photo finish, for whoever restarts, whose turn comes at once


class Pile(Enum):
    DRAW = auto()
    POT = auto()


class Mood(Enum):
    GOOD = auto()
    BAD = auto()
    ODD = auto()


class Flight(NamedTuple):
    card: Card | None
    source: Pile | int
    target: Pile | int
    start: float
    covers: Card | None = None  # what the pot shows until it lands

    @property
    def end(self) -> float:
        return self.start + FLIGHT


class Effect(NamedTuple):
    text: str
    mood: Mood
    until: float
    skips: int | None = None  # the seat that it says has no turn


def restarting_seat(race: AnyRace) -> int | None:
    """Who restarts after it: its loser, or for twins its winner."""
    return race.loser if isinstance(race, Raced) else race.winner


class Effects:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.missed = 0  # the events up to here were caught up on, and not seen as they happened
        self.badges: dict[str, Effect] = {}  # by name
        self.reactions: deque[tuple[str, str, float]] = deque(maxlen=8)  # who, what and when
        self.ribbon: Effect | None = None
        self.race: AnyRace | None = None
        self.race_until = self.turning_until = self.won_at = -inf
        self._flights: list[Flight] = []
        self._top: Card | None = None

    @property
    def headline(self) -> int | None:
        """The number of the last thing that someone did, leaving out what followed from it."""
        for number in reversed(range(len(self.events))):
            match self.events[number]:
                case Dealt() | Played() | Raced() | TwinsRaced() | Called() | Caught() | Won():
                    return number
                case Drew(reason=Cause.STUCK):
                    return number
        return None

    def was_drawn(self, number: int) -> bool:
        """Whether that event lays a card straight from the pile."""
        match self.events[max(number - 1, 0) : number + 1]:
            case [Drew(drawer, _cards, Cause.STUCK), Played(seat)]:
                return drawer == seat
        return False

    def give_way(self, view: View, now: float) -> None:
        """The turn has moved on: nothing may say otherwise, or hide it."""
        self.badges = {who: b for who, b in self.badges.items() if b.skips != view.turn}
        if self.ribbon and self.ribbon.skips == view.turn:
            self.ribbon = None
        if view.my_turn and self.race:
            is_ours = restarting_seat(self.race) == view.seat
            restarts = is_ours and view.need is Need.RESTART and view.playable
            self.race_until = min(self.race_until, now + GLANCE if restarts else now)

    def flying(self, now: float) -> list[Flight]:
        self._flights = [flight for flight in self._flights if now < flight.end]
        return self._flights

    def landing(self, render_time: RenderTime) -> Flight | None:
        """The next card to reach the pot."""
        return next(
            (f for f in self._flights if f.target is Pile.POT and render_time.before(f.end)), None
        )

    def react(self, happened: Reacted, now: float) -> None:
        _smiley, text = words.REACTIONS[happened.reaction]
        self.badges[happened.name] = Effect(
            words.with_smiley(happened.reaction), Mood.ODD, now + BADGE
        )
        self.reactions.append((happened.name, _(text), now))

    def follow(self, happened: Happened, now: float, animated: bool) -> None:
        start = now
        for event in happened.events:
            match event:
                case Dealt():
                    self.events, self._flights = [], []
                    self.race = self.ribbon = self._top = None
                    self.won_at = -inf
                case Raced() | TwinsRaced():
                    self.race = None if restarting_seat(event) is None else event
            self.events.append(event)
            if isinstance(event, Dealt) or not happened.live:
                self.missed = 0 if happened.live else len(self.events)
            if happened.live:
                self._mark(event, happened, now)
                if animated:
                    start = self._launch(event, start)
            if isinstance(event, Played):
                self._top = event.card

    def _mark(self, event: Event, happened: Happened, now: float) -> None:
        skips = event.seat if isinstance(event, Skipped) else None

        def badge(seat: int, text: str, mood: Mood) -> None:
            self.badges[happened.setup.seats[seat].name] = Effect(text, mood, now + BADGE, skips)

        def ribbon(mood: Mood, mark: str) -> None:
            text = f"{mark} {words.commentary(event, happened.setup, happened.bot_won)} {mark}"
            self.ribbon = Effect(text, mood, now + RIBBON, skips)

        match event:
            case Played(seat, card):
                self.ribbon = None
                if self.was_drawn(len(self.events) - 1):
                    badge(seat, _("Lucky draw!"), Mood.GOOD)
                if card.figure is Figure.PANTHER:
                    text = _("+1 Everyone else draws! +1")
                    self.ribbon = Effect(text, Mood.BAD, now + RIBBON)
            case Drew(seat, cards, _reason) if cards:
                badge(seat, f"+{len(cards)} {'▌' * len(cards)}", Mood.BAD)
            case Skipped(seat):
                badge(seat, _("× Skipped! ×"), Mood.ODD)
                ribbon(Mood.ODD, "×")
            case Reversed():
                self.turning_until = now + RIBBON
                ribbon(Mood.ODD, "◄►")
            case Raced() | TwinsRaced():
                self.race_until = now + PHOTO_FINISH
            case Called():
                ribbon(Mood.GOOD, "★")
            case Caught():
                ribbon(Mood.BAD, "!")
            case Won():
                self.won_at = now
                ribbon(Mood.GOOD, "★★★")

    def _launch(self, event: Event, start: float) -> float:
        """Send the event's cards on their way. Returns when the next event's may leave."""
        match event:
            case Dealt(_first, hands):
                cards = [
                    (seat, card)
                    for lap in zip(*hands, strict=False)
                    for seat, card in enumerate(lap)
                ]
                for n, (seat, card) in enumerate(cards):
                    leaves = start + DEALING * n / len(cards)
                    self._flights.append(Flight(card, Pile.DRAW, seat, leaves))
            case Played(_seat, Card(figure=Figure.GORILLA)):
                self._flights = []
            case Played(seat, card):
                self._flights.append(Flight(card, seat, Pile.POT, start, self._top))
                return start + FLIGHT
            case Drew(seat, drawn, reason):
                for n, card in enumerate(drawn):
                    self._flights.append(Flight(card, Pile.DRAW, seat, start + n * FLIGHT / 3))
                if reason is Cause.STUCK:
                    return start + FLIGHT
        return start
