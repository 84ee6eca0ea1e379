"""One player at one screen. A laptop's own screen has a `Player`, and so does each phone."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.cards import Figure
from engine.game import Rules
from gorilla_tui.state.effects import Effects
from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.state.invitation import Invitation
from gorilla_tui.state.journey import journey_of
from gorilla_tui.state.phones import PhonesStatus
from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.won_games import WonGame, WonGames
from gorilla_tui.storage.people import People, result_key
from gorilla_tui.storage.person import Person
from gorilla_tui.text.language import _
from gorilla_tui.text.words import TV
from net.api.intents import (
    GorillaPainted,
    Intent,
    PlaySolo,
    ReloadSavedGames,
    SetProfile,
    Sit,
    SlapKey,
)
from net.api.scene import Notification, Scene
from net.model.actions import SetChild, SetFace, StepAway
from net.model.scores import tally
from net.model.table import Score

if TYPE_CHECKING:
    from gorilla_tui.state.lessons import PracticeRound


class AgeQuestion(Enum):
    """How a newcomer is asked whether they are a young child."""

    # The newcomer chose an animal and may be unable to read, so the question fills the screen until
    # it is answered.
    FIRST = auto()
    # The newcomer typed a name, so the question is shown beside the other buttons, and is dropped
    # when a game starts.
    BESIDE = auto()


class Player:
    """One person's profile, record, view of the table and practice round, on a laptop or a phone.

    `send` passes an intent to the player's peer. `nameless` is the untranslated name to use for a
    screen whose player gave none. `changed` is called when this screen has changed its person.
    """

    def __init__(
        self,
        send: Callable[[Intent], None],
        clock: Callable[[], float],
        person: Person,
        people: People,
        changed: Callable[[], None] = lambda: None,
        nameless: str = TV,
    ) -> None:
        self.clock, self.people, self._person = clock, people, person
        self.real = TableState()  # The state of the real table, even during a practice round.
        # The state to show: that of the practice round if one is running, and otherwise `real`.
        self.table = self.real
        self.practice_round: PracticeRound | None = None
        self.animated = True
        # They have chosen a way to play since their last game alone, so they want a game of that
        # kind, and not whichever game is kept.
        self.wants_other_rules = False
        # Play alone calls this with the game to deal if none is kept. A phone and a laptop find
        # their kept games in different ways, so each sets its own function.
        self.go_on_alone: Callable[[PlaySolo], None] = self.do
        self.is_newcomer = False  # They have just typed a new name, and have not given their age.
        # The next five fields are used only for a player on a phone.
        self.may_claim = False  # Someone is at the laptop, and could say who this player is.
        # True while the phone could join its laptop's table, but has not.
        self.may_sit_down = False
        # Whether Play alone would go on with a game that they left recently.
        self.has_recent_game_alone: Callable[[], bool] = lambda: False
        self.invitation = Invitation()
        # A new young child has arrived at a table, and has yet to choose between Learn and playing.
        self.is_offered_lessons = False
        self._has_practised = False
        self._send, self._changed, self._nameless = send, changed, nameless
        self._introduced: SetProfile | None = None
        self._won_games = WonGames()

    @property
    def person(self) -> Person:
        """The player as the laptop's list has them now, since another screen may change them."""
        return self.people.get(self._person.id) or self._person

    @property
    def score(self) -> Score | None:
        """The player's record over all their games."""
        return self.person.score

    @property
    def rules(self) -> Rules:
        """The player's way to play alone."""
        return self.person.rules

    @property
    def age_question(self) -> AgeQuestion | None:
        if self.person.claims:  # The laptop may know them already.
            return None
        if self.person.age_unknown:
            return AgeQuestion.FIRST
        return AgeQuestion.BESIDE if self.is_newcomer else None

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def shown_name(self) -> str:
        """The player's name, or a translated word such as "TV" for a spectator who gave none."""
        return self.name or _(self._nameless)

    @property
    def face(self) -> Figure:
        return self.person.animal

    @property
    def is_young(self) -> bool:
        """Whether the player is a young child. At a table, their seat's setting decides."""
        return self.real.me.child if self.real.me else self.person.child

    @property
    def is_beginner(self) -> bool:
        """Whether the player has never finished a game, and has not tried Learn in this run."""
        return self.score is None and not self._has_practised

    @property
    def profile(self) -> SetProfile:
        return self.person.at_tables(self._nameless)

    def game_alone(self, level: int | None = None) -> PlaySolo:
        """Return the intent that starts a game against bots, by default at the player's level."""
        return game_at(level or journey_of(self.person).level, self.rules)

    def play_alone(self) -> None:
        """Go on with the player's kept game, or else deal a game at the stop where their bus is."""
        (self.do if self.wants_other_rules else self.go_on_alone)(self.game_alone())

    def choose_rules(self, rules: Rules) -> None:
        self.wants_other_rules = True
        self.change(rules=rules)

    def come_back(self, at: float) -> bool:
        """Take the player's seat back from a stand-in, if they had stepped away.

        Call this for every key or touch. It returns True if the press should do nothing else.
        """
        table = self.real
        if not table.stepped_away:
            return False
        if at - table.stepped_away_at > DOUBLE_PRESS:
            self._send(StepAway(False))
        # While the host is lost, the seat cannot be taken back, so keys keep their usual meaning.
        return not table.scene.reconnecting

    def do(self, intent: Intent) -> None:
        """Send an intent to the practice round if one is running, and otherwise to the peer."""
        (self.practice_round.do if self.practice_round else self._send)(intent)

    def saw_gorilla(self, race: str, at: float) -> None:
        self.do(GorillaPainted(race, at))

    def slap(self, at: float) -> None:
        self.do(SlapKey(at))

    def become(self, person: Person) -> None:
        self._person, self.is_newcomer, self.wants_other_rules = person, False, False
        self.introduce()

    def introduce(self) -> None:
        """Send the peer the profile to use at tables from now on, unless it has that profile."""
        if self.profile != self._introduced:
            self._introduced = self.profile
            self._send(self.profile)

    def change(self, **changes: object) -> None:
        """Change and store the player's attributes, and update their seat to match."""
        if "child" in changes:
            self.is_newcomer, changes["age_unknown"] = False, False
        self._person, me = replace(self.person, **changes), self.real.me
        self.people.change(self._person.id, **changes)
        self.introduce()
        self._changed()
        if me and "child" in changes and me.child != self.person.child:
            self._send(SetChild(me.id, self.person.child))
        if me and "face" in changes:
            self._send(SetFace(self.face))

    def rename(self, person: Person, name: str) -> None:
        """Rename any person whom this screen lists, who may be its own player."""
        self.people.change(person.id, name=name, given_face=person.animal)
        self.introduce()
        self._changed()

    def follow(self, scene: Scene, notifications: tuple[Notification, ...]) -> bool:
        """Take in a new scene, and return whether to alert the player to their turn."""
        before = self.real.scene
        our_turn = self.real.follow(scene, notifications, self.clock(), self.animated)
        if scene.table:
            self.end_practice()
        if scene.solo and scene.setup:
            self.wants_other_rules = False
            self._remember_changed_rules(before, scene)
        self.is_newcomer &= scene.solo or not self.real.playing
        self.is_offered_lessons &= self.real.wants_seat and not self.real.playing
        for game in self._won_games.among(notifications):
            self._record_game(game)
        return our_turn

    def follow_phones(self, before: PhonesStatus, status: PhonesStatus) -> None:
        """Take in the new status of the laptop's phones. This is only for a laptop's own player."""
        self.real.pending_claim, self.real.playing_alone = status.claim, status.playing_alone
        # A game that the player leaves on a tablet can be finished on the laptop.
        if status.with_a_game_alone_open != before.with_a_game_alone_open:
            self._send(ReloadSavedGames())

    def start_practice(self, lesson: int = 0) -> None:
        self.table, self._has_practised, self.is_offered_lessons = TableState(), True, False
        from gorilla_tui.state.lessons import PracticeRound  # Most evenings have no lesson.

        self.practice_round = PracticeRound(self.profile, self._follow_practice, self.clock, lesson)

    def join_table(self) -> None:
        """Ask for a seat at the laptop's table, even from a practice round."""
        self._send(Sit())

    def end_practice(self) -> None:
        self.table, self.practice_round = self.real, None

    def _follow_practice(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        # A view that changes with no notification means that a new lesson has started.
        if not notifications and scene.view != self.table.scene.view:
            self.table.effects = Effects()
        self.table.follow(scene, notifications, self.clock(), self.animated)

    def _remember_changed_rules(self, before: Scene, scene: Scene) -> None:
        """Remember a way to play that is chosen under Options, at a table for playing alone.

        Merely going on with a kept game of another kind is no such choice.
        """
        was, table = before.table if before.setup else None, scene.table
        if was and table and was.id == table.id and was.options.rules is not table.options.rules:
            self.change(rules=table.options.rules)

    def _record_game(self, game: WonGame) -> None:
        """Add the game that has just ended to the player's record, and raise their level if due."""
        setup = game.setup
        seat = setup.seat_of(self.real.scene.me)
        if seat is None or not self.name:
            return
        score = tally(*game)[seat]
        level = setup.level if self.real.scene.solo else None
        self.people.count(self.person.id, result_key(setup.commitment, seat), score, level)
        if level and score.wins and self.person.level <= level < TOP_LEVEL:
            self.change(level=level + 1)
