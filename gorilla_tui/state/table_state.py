"""What one screen knows about its table: the latest scene, and the messages drawn on top of it."""

from collections import deque
from math import ceil, inf
from typing import NamedTuple

from engine.cards import Figure
from engine.events import Event, Played, TwinsRaced, Won
from engine.game import Need, Rules
from engine.moves import Reason
from engine.rules import SEATS_FOR_TWO_DECKS
from gorilla_tui.sound import Sound
from gorilla_tui.state.effects import Effects, MessageTone, TimedText
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.state.phones import Claim
from gorilla_tui.state.sounds import sounds_for
from gorilla_tui.state.table_options import who_changed
from gorilla_tui.text import words
from gorilla_tui.text.changes import who_did
from gorilla_tui.text.language import _
from net.api.scene import (
    IDLE,
    ActionDenied,
    Changed,
    GameEvents,
    Notification,
    OptionChanged,
    ReactionSeen,
    Scene,
    ShownRace,
    TablesMerged,
    TooOften,
)
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.faces import face_of
from net.model.member import Member
from net.model.table import Phase, Request

REFUSAL_SECONDS = 2.5  # The reason for refusing a press stays on the screen for this long.
ANNOUNCEMENT_SECONDS = 6.0  # An announcement stays on the screen for this many seconds.
# These refusals are usually caused by a double press, so the player is not shown them.
SILENT_REFUSALS = (Denial.STALE, Reason.GAME_OVER)
# These changes all say whether a player or a stand-in plays a seat, so the latest one about a
# player replaces any earlier one.
STAND_IN_CHANGES = (
    TableChange.STEPPED_AWAY,
    TableChange.HANDED_TO_BOT,
    TableChange.MISSED_TURNS,
    TableChange.CAME_BACK,
)
STOPS = (TableChange.STOPPED, TableChange.TOO_LONG)


class Announcement(NamedTuple):
    """A short-lived message about a change at the table, such as a pause or a new option."""

    text: str
    until: float
    ours: bool = False  # True if another player made the change to this screen's player.


class EventLine(NamedTuple):
    """One event of a game, with the sentence that describes it to the players."""

    number: int  # The event's index among the events of its game.
    event: Event
    text: str


class TableState:
    """One screen's copy of its table: the latest scene, with effects, announcements and sounds."""

    def __init__(self) -> None:
        self.scene = Scene()
        # This number grows whenever the scene, the effects or the announcements change.
        self.version = 0
        # The members who were dealt in to the game, each with their latest presence and link.
        self.seats: tuple[Member, ...] = ()
        self.faces: list[Figure] = []  # The animal of each member in `seats`.
        self.effects = Effects()
        self.refusal = TimedText(
            "", MessageTone.BAD, -inf
        )  # Why the player's last press was refused.
        self.turn_came_at = -inf  # The time at which this player's latest turn began.
        self.stepped_away_at = -inf
        # For each other seat that has one card and has not called, when this screen first saw that.
        self.lapsed_since: dict[int, float] = {}
        self.known_rules = {Rules.CLASSIC}  # This screen no longer explains these ways to play.
        # The `origin` of each table at which this screen has seen a game with two decks dealt.
        self.big_tables_seen: set[str] = set()
        # The key is an announcement's subject, and the oldest announcement comes first.
        self.announcements: dict[object, Announcement] = {}
        self.pending_claim: Claim | None = None  # A phone waits for the laptop to answer this.
        # The names of this laptop's phone players who are practising or playing alone.
        self.playing_alone: tuple[str, ...] = ()
        # The front end takes these sounds and plays them.
        self.sounds: deque[Sound] = deque(maxlen=4)
        # The game was stopped while this player had stepped away, or their phone was asleep.
        self.missed_stop: Changed | None = None
        self._waits_for_turn: int | None = None  # See `wait_for_idle_player`.
        self._commitment: bytes | None = None  # This identifies the game that `effects` belongs to.

    @property
    def me(self) -> Member | None:
        return self.scene.table.member(self.scene.me) if self.scene.table else None

    @property
    def seated(self) -> bool:
        table = self.scene.table
        return table is not None and table.seat_of(self.scene.me) is not None

    @property
    def wants_seat(self) -> bool:
        """Whether this player has a seat, or has asked for one in the next game."""
        return self.seated or bool(self.me and self.me.wants_seat)

    @property
    def stepped_away(self) -> bool:
        return bool(self.me and self.me.attendance.stepped_away)

    @property
    def idle_player(self) -> Member | None:
        """Another player who has kept the table waiting for so long that a bot may take over."""
        view = self.scene.view
        if view is None or view.my_turn or self.scene.waited < IDLE or not self.playing:
            return None
        leaves_it_to_an_adult = self.me and self.me.child and self._has_an_adult
        is_asked = self._waits_for_turn != view.turns and not leaves_it_to_an_adult
        member = self.seats[view.turn]
        return member if is_asked and member.may_be_handed_to_a_bot else None

    @property
    def _has_an_adult(self) -> bool:
        return bool(self.scene.table and self.scene.table.who_can_answer(self.scene.me))

    def wait_for_idle_player(self) -> None:
        """Stop asking, for this turn, whether a bot should play for the idle player."""
        self._waits_for_turn = self.scene.view.turns if self.scene.view else None
        self.version += 1

    @property
    def request_to_answer(self) -> Request | None:
        """The oldest request of another player that this player has not said no to.

        A young child is not asked, since a touch that was meant for the game must not end it.
        """
        table, me = self.scene.table, self.me
        if table is None or me is None or me.child or not self.seated or self.scene.waiting:
            return None
        return next((r for r in table.requests if me.id not in (r.by, *r.declined_by)), None)

    @property
    def claim(self) -> Claim | None:
        """The claim to ask about now. It can wait, so a question about the game comes first."""
        is_asked_something = not self.stepped_away and (self.request_to_answer or self.idle_player)
        return None if is_asked_something else self.pending_claim

    @property
    def paused(self) -> bool:
        return bool(self.scene.table and self.scene.table.paused_by)

    @property
    def playing(self) -> bool:
        """Whether this player holds a seat in a game that is running."""
        table = self.scene.table
        return table is not None and table.phase is Phase.PLAYING and self.seated

    @property
    def needs_the_screen(self) -> bool:
        """Whether there is a game to play or to watch, which the QR code for phones would cover."""
        has_game_to_show = self.scene.view and (self.playing or not self.wants_seat)
        return bool(self.scene.waiting or has_game_to_show)

    @property
    def gorilla(self) -> ShownRace | None:
        """The gorilla to show. None is shown while players are missing, or it would hide why."""
        return None if self.scene.waiting else self.scene.gorilla

    def commentary(self, event: Event) -> str:
        setup = self.scene.setup
        return words.commentary(event, setup, self.scene.bot_won) if setup else ""

    def event_line(self, number: int) -> EventLine:
        event = self.effects.events[number]
        if isinstance(event, Played) and self.effects.is_lucky_draw(number):
            text = words.lucky_draw(self.seats[event.seat].name, event.card)
            return EventLine(number, event, text)
        return EventLine(number, event, self.commentary(event))

    def story(self, first: int) -> list[EventLine]:
        """Describe the game's events from the index `first` on, which may count from the end.

        A card that is drawn and played at once gets one line, not two.
        """
        numbers = range(len(self.effects.events))[first:]
        return [self.event_line(n) for n in numbers if not self.effects.is_lucky_draw(n + 1)]

    def latest(self, most: int) -> list[EventLine]:
        """Describe the game's latest events, in no more than `most` lines."""
        return self.story(-2 * most)[-most:]

    def follow(
        self, scene: Scene, notifications: tuple[Notification, ...], now: float, animated: bool
    ) -> bool:
        """Take in a new scene and the notifications that came with it.

        Return True if this player's turn has just begun, or if a reminder to take it is due.
        """
        commitment = self._commitment if scene.table else None
        if scene.setup:
            commitment = scene.setup.commitment
        if commitment != self._commitment:
            self._commitment, self.effects, self._waits_for_turn = commitment, Effects(), None
            # The game has been dealt, so the announcement of its countdown is out of date.
            self.announcements.pop((TableChange.DEAL, None), None)
        self.version += 1
        before, was_away, self.scene = self.scene, self.stepped_away, scene
        if self.stepped_away and not was_away:
            self.stepped_away_at = now
        table, dealt = scene.table, scene.setup.seats if scene.setup else ()
        if (seats := tuple((table and table.member(m.id)) or m for m in dealt)) != self.seats:
            self.seats, self.faces = seats, [*map(face_of, seats)]
        self.sounds += sounds_for(before, scene, notifications)
        view = scene.view
        lapsed = view.lapsed if view and view.need is not Need.SLAPS else ()
        self.lapsed_since = {seat: self.lapsed_since.get(seat, now) for seat in lapsed}
        turn_changed = view is not None and not (before.view and before.view.turns == view.turns)
        is_our_turn = bool(view and view.my_turn and not self.stepped_away)
        if should_alert := is_our_turn and (turn_changed or scene.waited > before.waited):
            self.sounds.append(Sound.TURN)
        if is_our_turn and turn_changed:
            self.turn_came_at = now
            self.forget_refusal()  # A refusal such as "It is not your turn yet" would now be wrong.
        if scene.table is None and not scene.joining:
            self.announcements = {}
        if table and len(dealt) >= SEATS_FOR_TWO_DECKS:
            self.big_tables_seen.add(table.origin)
        self._follow_notifications(notifications, now, animated)
        if self.missed_stop and (scene.view or not scene.table or (self.me and self.me.attentive)):
            stop, self.missed_stop = self.missed_stop, None
            if scene.table and not scene.view:
                self.announce((stop.kind, None), who_did(stop), now, ours=True)
        if view and turn_changed:
            self.effects.clear_for_turn(view, now)
        return should_alert

    def _follow_notifications(
        self, notifications: tuple[Notification, ...], now: float, animated: bool
    ) -> None:
        is_solo = self.scene.solo
        for notification in notifications:
            match notification:
                case GameEvents(setup, events, live) if setup.commitment == self._commitment:
                    self.effects.follow(notification, now, animated)
                    if live and any(isinstance(event, TwinsRaced | Won) for event in events):
                        self.known_rules.add(setup.rules)
                case ReactionSeen():
                    self.effects.react(notification, now)
                case ActionDenied(reason) if reason not in SILENT_REFUSALS:
                    self.refuse(words.refusal(reason), now)
                case TooOften(until):
                    text = _("Let the others play: you can do that again in {seconds} s.")
                    self.refuse(text.format(seconds=max(ceil(until - now), 1)), now)
                case Changed(TableChange.BOT_ADDED) | OptionChanged(option="rules") if is_solo:
                    pass  # The player chose the bots and the rules when starting this game alone.
                case Changed(TableChange.STEPPED_AWAY, by) if self.me and self.me.name in by:
                    pass  # An announcement would hide the notice that says how to come back.
                case Changed(kind, by, whom):
                    if kind in STOPS and self.me and not self.me.attentive:
                        self.missed_stop = notification
                    ours = self.me is not None and whom == self.me.name and whom not in by
                    about_stand_in = kind in STAND_IN_CHANGES
                    subject = (STAND_IN_CHANGES, whom or by[0]) if about_stand_in else (kind, whom)
                    self.announce(subject, who_did(notification), now, ours)
                case OptionChanged(option=option):
                    self.announce((OptionChanged, option), who_changed(notification), now)
                case TablesMerged(host):
                    text = _("Our table has joined {name}'s.").format(name=host)
                    self.announce(TablesMerged, text, now)

    def announce(self, subject: object, text: str, now: float, ours: bool = False) -> None:
        """Show an announcement, which replaces any earlier one on the same subject."""
        self.version += 1
        others = self.announcements.items()
        self.announcements = {s: a for s, a in others if s != subject and now < a.until}
        self.announcements[subject] = Announcement(text, now + ANNOUNCEMENT_SECONDS, ours)

    def refuse(self, text: str, now: float) -> None:
        self.refusal = TimedText(text, MessageTone.BAD, now + REFUSAL_SECONDS)

    def is_new_press_after_win(self, now: float) -> bool:
        """Return False for a press so soon after a win that it repeats the winning card's key."""
        return now - self.effects.won_at > DOUBLE_PRESS

    def forget_refusal(self) -> None:
        self.refusal = self.refusal._replace(until=-inf)
