"""One player at one screen. A laptop's own screen has one, and so has each phone."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf

from msgspec.structs import replace

from engine.cards import Figure
from engine.events import Dealt, Event, Won
from engine.game import Rules
from gorilla_tui.state.effects import Effects
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.state.lessons import PracticeRound
from gorilla_tui.state.profiles import ProfileStore
from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at, level_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.settings import Person
from gorilla_tui.text.language import _
from gorilla_tui.text.words import TV
from net.api.intents import Intent, Painted, PlaySolo, SetProfile, SlapKey
from net.api.scene import Happened, Notification, Scene
from net.model.actions import SetChild, SetFace, StepAway
from net.model.faces import face_for
from net.model.scores import tally
from net.model.table import Score, Setup


class AgeQuestion(Enum):
    """How a newcomer in a browser is asked whether they are a young child."""

    FIRST = auto()  # They typed no name, and may not read. It stays until they answer.
    BESIDE = auto()  # It is in nobody's way, and lapses at the deal.


class Player:
    """`send` reaches their peer."""

    def __init__(
        self,
        send: Callable[[Intent], None],
        clock: Callable[[], float],
        person: Person,
        profiles: ProfileStore,
        nameless: str = TV,
    ) -> None:
        self.clock, self.person = clock, person
        self.score: Score | None = None
        self.real = TableState()
        self.table = self.real  # the practice round's, while there is one
        self.practice_round: PracticeRound | None = None
        self.animated = True
        self.rules = Rules.CLASSIC  # for playing alone
        # These three are only for a browser.
        self.age_question: AgeQuestion | None = None
        self.may_sit_down = False  # their laptop is at a table, and they are not
        self.invited_until = -inf  # to that table, which has just opened or is about to deal
        self._send, self._profiles, self._nameless = send, profiles, nameless
        self._events: list[Event] = []

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def shown_name(self) -> str:
        """A screen that only watches needs no name of its own."""
        return self.name or _(self._nameless)

    @property
    def name_at_tables(self) -> str:
        return self.name or self._nameless

    @property
    def face(self) -> Figure:
        return face_for(self.name, self.person.face)

    @property
    def is_young(self) -> bool:
        """A table's own mark comes first."""
        return self.real.me.child if self.real.me else self.person.child

    @property
    def profile(self) -> SetProfile:
        return SetProfile(self.name_at_tables, self.person.child, self.person.face or "")

    def game_alone(self, level: int | None = None) -> PlaySolo:
        """By default, at the level that they have reached."""
        return game_at(level or self.person.level, self.rules)

    def come_back(self, at: float) -> bool:
        """At any touch. Returns whether it only takes their seat back from a bot."""
        table = self.real
        if not table.stepped_away:
            return False
        if at - table.stepped_away_at > DOUBLE_PRESS:
            self._send(StepAway(False))
        return not table.scene.reconnecting  # With no host to hear us, every key must still work.

    def do(self, intent: Intent) -> None:
        (self.practice_round.do if self.practice_round else self._send)(intent)

    def saw_gorilla(self, race: str, at: float) -> None:
        self.do(Painted(race, at))

    def slap(self, at: float) -> None:
        self.do(SlapKey(at))

    def introduce(self) -> None:
        """Tell the peer who sits down from now on."""
        self._send(self.profile)
        self.score = self._profiles.score(self.name)

    def change(self, **changes: object) -> None:
        """Change their profile, and their seat if they have one."""
        self.person, me = replace(self.person, **changes), self.real.me
        if "child" in changes:
            self.age_question = None
        self._profiles.keep(self.person)
        self.introduce()
        if me and "child" in changes and me.child != self.person.child:
            self._send(SetChild(me.id, self.person.child))
        if me and "face" in changes:
            self._send(SetFace(self.face))

    def follow(self, scene: Scene, notifications: tuple[Notification, ...]) -> bool:
        """Take in what the peer tells. Returns whether to call them to their turn."""
        our_turn = self.real.follow(scene, notifications, self.clock(), self.animated)
        if scene.table:
            self.end_practice()
        if scene.solo and scene.table and scene.setup:
            self.rules = scene.table.options.rules
        if self.real.playing and self.age_question is AgeQuestion.BESIDE:
            self.age_question = None
        for item in notifications:
            if isinstance(item, Happened):
                for event in item.events:
                    if isinstance(event, Dealt):
                        self._events = []
                    self._events.append(event)
                    if isinstance(event, Won):
                        self._count(item.setup, item.bot_won)
        return our_turn

    def start_practice(self) -> None:
        self.table = TableState()
        self.practice_round = PracticeRound(self.profile, self._follow_practice, self.clock)

    def end_practice(self) -> None:
        self.table, self.practice_round = self.real, None

    def _follow_practice(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        if not notifications and scene.view != self.table.scene.view:  # a new lesson
            self.table.effects = Effects()
        self.table.follow(scene, notifications, self.clock(), self.animated)

    def _count(self, setup: Setup, bot_won: str | None) -> None:
        """Add the game that has just ended to their record, and to their level."""
        seat = setup.seat_of(self.real.scene.me)
        if seat is None or not self.name:
            return
        # The table may have added a number to our name, so the record gets the name that we gave.
        game = replace(tally(setup, self._events, bot_won)[seat], name=self.name)
        level = level_of(setup.seats) if self.real.scene.solo and game.wins else None
        if level and self.person.level <= level < TOP_LEVEL:
            self.change(level=level + 1)
        self._profiles.count(setup.commitment, seat, game)
        self.score = self._profiles.score(self.name)
