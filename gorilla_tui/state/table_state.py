"""A table as one screen knows it: the latest scene, and the effects laid over it."""

from collections import deque
from math import ceil, inf
from typing import NamedTuple

from engine.cards import Figure
from engine.events import Event, Played, TwinsRaced, Won
from engine.game import Rules
from engine.moves import Reason
from engine.rules import SEATS_FOR_TWO_DECKS
from gorilla_tui.sound import Sound
from gorilla_tui.state.effects import Effect, Effects, Mood
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.state.sounds import sounds_for
from gorilla_tui.state.table_options import who_changed
from gorilla_tui.text import words
from gorilla_tui.text.changes import who_did
from gorilla_tui.text.language import _
from net.api.scene import (
    IDLE,
    Changed,
    Denied,
    Gorilla,
    Happened,
    Merged,
    Notification,
    OptionChanged,
    Reacted,
    Scene,
    TooOften,
)
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.faces import face_of
from net.model.member import Member
from net.model.table import Phase

REFUSAL = 2.5  # seconds on the screen
ANNOUNCEMENT = 6.0
UNSAID = (Denial.STALE, Reason.GAME_OVER)  # These follow a double press, so they are not shown.
WHO_PLAYS = (  # Of these, only the latest about a person is still true.
    TableChange.STEPPED_AWAY,
    TableChange.HANDED_TO_BOT,
    TableChange.MISSED_TURNS,
    TableChange.CAME_BACK,
)


class Announcement(NamedTuple):
    text: str
    until: float
    ours: bool = False  # someone else did it to us


class EventLine(NamedTuple):
    number: int  # among the game's events
    event: Event
    text: str


class TableState:
    def __init__(self) -> None:
        self.scene = Scene()
        self.version = 0  # counts each change to the scene, the effects or the announcements
        self.seats: tuple[Member, ...] = ()  # the game's, each with its latest presence and link
        self.faces: list[Figure] = []  # of those seats
        self.effects = Effects()
        self.refusal = Effect("", Mood.BAD, -inf)
        self.turn_came_at = -inf  # our latest
        self.stepped_away_at = -inf
        self.learnt = {Rules.CLASSIC}  # the ways to play that this screen need not explain
        self.big_games: set[str] = set()  # the origins of tables where it has seen one dealt
        self.announcements: dict[object, Announcement] = {}  # oldest first
        self.claim: str | None = None  # whose seat a phone asks this laptop for
        self.sounds: deque[Sound] = deque(maxlen=4)  # for the front end to take and play
        self._game: bytes | None = None  # the commitment of the game that the effects belong to

    @property
    def me(self) -> Member | None:
        return self.scene.table.member(self.scene.me) if self.scene.table else None

    @property
    def seated(self) -> bool:
        table = self.scene.table
        return table is not None and table.seat_of(self.scene.me) is not None

    @property
    def wants_seat(self) -> bool:
        """Whether we are in the next deal, or have asked to be."""
        return self.seated or bool(self.me and self.me.wants_seat)

    @property
    def stepped_away(self) -> bool:
        return bool(self.me and self.me.attendance.stepped_away)

    @property
    def idler(self) -> Member | None:
        """Another player, who has kept the table waiting for so long that a bot may play."""
        view = self.scene.view
        if view is None or view.my_turn or self.scene.waited < IDLE:
            return None
        return member if (member := self.seats[view.turn]).may_be_handed_to_a_bot else None

    @property
    def paused(self) -> bool:
        return bool(self.scene.table and self.scene.table.paused_by)

    @property
    def playing(self) -> bool:
        """Whether we hold a seat in a game that is running."""
        table = self.scene.table
        return table is not None and table.phase is Phase.PLAYING and self.seated

    @property
    def needs_the_screen(self) -> bool:
        """Whether there is a game to play or to watch, which the code for phones would cover."""
        return bool(
            self.scene.waiting or (self.scene.view and (self.playing or not self.wants_seat))
        )

    @property
    def gorilla(self) -> Gorilla | None:
        """The gorilla on show. It is hidden while the game waits, or it would cover the reason."""
        return None if self.scene.waiting else self.scene.gorilla

    def commentary(self, event: Event) -> str:
        setup = self.scene.setup
        return words.commentary(event, setup, self.scene.bot_won) if setup else ""

    def event_line(self, number: int) -> EventLine:
        event = self.effects.events[number]
        if isinstance(event, Played) and self.effects.was_drawn(number):
            return EventLine(
                number, event, words.lucky_draw(self.seats[event.seat].name, event.card)
            )
        return EventLine(number, event, self.commentary(event))

    def story(self, first: int) -> list[EventLine]:
        """From that event on. A draw that is laid at once is told with its card."""
        numbers = range(len(self.effects.events))[first:]
        return [self.event_line(n) for n in numbers if not self.effects.was_drawn(n + 1)]

    def latest(self, most: int) -> list[EventLine]:
        return self.story(-2 * most)[-most:]

    def follow(
        self, scene: Scene, notifications: tuple[Notification, ...], now: float, animated: bool
    ) -> bool:
        """Returns whether our turn has come, or the table is still waiting for it."""
        game = scene.setup.commitment if scene.setup else self._game if scene.table else None
        if game != self._game:
            self._game, self.effects = game, Effects()
            self.announcements.pop((TableChange.DEAL, None), None)  # that countdown is over
        self.version += 1
        before, was_away, self.scene = self.scene, self.stepped_away, scene
        if self.stepped_away and not was_away:
            self.stepped_away_at = now
        table, dealt = scene.table, scene.setup.seats if scene.setup else ()
        if (seats := tuple((table and table.member(m.id)) or m for m in dealt)) != self.seats:
            self.seats, self.faces = seats, [*map(face_of, seats)]
        self.sounds += sounds_for(before, scene, notifications)
        view = scene.view
        moved_on = view is not None and not (before.view and before.view.turns == view.turns)
        is_ours = bool(view and view.my_turn and not self.stepped_away)
        if our_turn := is_ours and (moved_on or scene.waited > before.waited):
            self.sounds.append(Sound.TURN)
        if is_ours and moved_on:
            self.turn_came_at = now
            self.forget_refusal()  # such as "It is not your turn yet"
        if scene.table is None and not scene.joining:
            self.announcements = {}
        if table and len(dealt) >= SEATS_FOR_TWO_DECKS:
            self.big_games.add(table.origin)
        self._hear(notifications, now, animated)
        if view and moved_on:
            self.effects.give_way(view, now)
        return our_turn

    def _hear(self, notifications: tuple[Notification, ...], now: float, animated: bool) -> None:
        for item in notifications:
            match item:
                case Happened(setup, events, live) if setup.commitment == self._game:
                    self.effects.follow(item, now, animated)
                    if live and any(isinstance(event, TwinsRaced | Won) for event in events):
                        self.learnt.add(setup.rules)
                case Reacted():
                    self.effects.react(item, now)
                case Denied(reason) if reason not in UNSAID:
                    self.refuse(words.refusal(reason), now)
                case TooOften(_kind, until):
                    text = _("Let the others play: you can do that again in {seconds} s.")
                    self.refuse(text.format(seconds=max(ceil(until - now), 1)), now)
                case Changed(TableChange.BOT_ADDED) | OptionChanged(option="rules") if (
                    self.scene.solo
                ):
                    pass  # These were chosen with the level.
                case Changed(TableChange.STEPPED_AWAY, by) if self.me and self.me.name in by:
                    pass  # It would hide the notice that says how to come back.
                case Changed(kind, by, whom):
                    ours = self.me is not None and whom == self.me.name and whom not in by
                    subject = (WHO_PLAYS, whom or by[0]) if kind in WHO_PLAYS else (kind, whom)
                    self.announce(subject, who_did(item), now, ours)
                case OptionChanged(option=option):
                    self.announce((OptionChanged, option), who_changed(item), now)
                case Merged(host):
                    text = _("Our table has joined {name}'s.").format(name=host)
                    self.announce(Merged, text, now)

    def announce(self, subject: object, text: str, now: float, ours: bool = False) -> None:
        """It replaces any earlier announcement on the same subject."""
        self.version += 1
        others = self.announcements.items()
        self.announcements = {s: a for s, a in others if s != subject and now < a.until}
        self.announcements[subject] = Announcement(text, now + ANNOUNCEMENT, ours)

    def refuse(self, text: str, now: float) -> None:
        self.refusal = Effect(text, Mood.BAD, now + REFUSAL)

    def win_is_seen(self, now: float) -> bool:
        """Whether a press now is a new one, and not the winning card's key pressed twice."""
        return now - self.effects.won_at > DOUBLE_PRESS

    def forget_refusal(self) -> None:
        self.refusal = self.refusal._replace(until=-inf)
