"""The state that belongs to the laptop: its settings, sound, phones, warnings and own player."""

from collections.abc import Callable
from datetime import date
from math import inf
from typing import TYPE_CHECKING

from gorilla_tui.art import Look
from gorilla_tui.sound import Sound
from gorilla_tui.state.audio import Audio
from gorilla_tui.state.going_back import PlayHistory, kept_game_alone
from gorilla_tui.state.hand import Drumming
from gorilla_tui.state.laptop_people import adopt, person_called, who_plays
from gorilla_tui.state.phones import (
    AlwaysLetPhonesIn,
    InvitePhones,
    PeopleChanged,
    PhoneServiceRequest,
    PhonesStatus,
)
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.won_games import WonGames
from gorilla_tui.storage import forgetting
from gorilla_tui.storage.people import People
from gorilla_tui.storage.people_in_settings import write_settings
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.storage.standings import StandingsFile
from gorilla_tui.text.language import _, set_language, system_language
from gorilla_tui.text.problems import explain
from gorilla_tui.text.words import LAPTOP
from net.api.intents import Intent, Leave, PlaySolo, Resume, Sit
from net.api.scene import Notification, Problem, ProblemKind, Scene
from net.model.fields import Endpoint
from net.wire.clock import now

if TYPE_CHECKING:
    from gorilla_tui.sound.speaker import Speaker


class AppState:
    """Everything that a laptop's front end shows or changes, be it the terminal or the plain mode.

    `do` sends an intent to the laptop's peer, `look_again` makes the laptop search for tables
    again, and `ask_phones` reaches the phones' server. `first` is the intent that the command line
    asked for, and `inviting` is its `--phones`.
    """

    def __init__(
        self,
        *,
        do: Callable[[Intent], None],
        settings: SettingsFile,
        saves: Saves,
        people: People,
        look_again: Callable[[], None] = lambda: None,
        ask_phones: Callable[[PhoneServiceRequest], None] = lambda request: None,
        first: Intent | None = None,
        inviting: bool = False,
        name: str | None = None,
        interface: str | None = None,
        speaker: "Speaker | None" = None,
        clock: Callable[[], float] = now,
    ) -> None:
        self.settings, self.saves, self.interface, self.clock = settings, saves, interface, clock
        self.ask_phones, self.phones_status = ask_phones, PhonesStatus()
        self.inviting = inviting  # The QR code for phones is to be shown once we reach a table.
        self.warnings: list[str] = []  # The front end removes these as it shows them.
        self.exit_status: int | None = None  # This is set when the front end must exit.
        self.failure: str | None = None  # The message to print after exiting with an error.
        self.pressed_at = -inf  # The time of the latest key or click.
        self.drumming = Drumming()
        # The address that the player typed in this run. The one in the settings may be out of date.
        self.typed_address: Endpoint | None = None
        self.people, self.standings = people, StandingsFile(saves.folder)
        self._has_lost_its_player = False
        self._won_games, self._warned = WonGames(), set[str]()
        person = who_plays(people, settings, name)
        self.player = Player(self._send, clock, person, people, self._player_changed, LAPTOP)
        self.player.animated = settings.values.animation
        self.player.go_on_alone = self._go_on_alone
        self._language = person.language
        self.audio = Audio(settings, speaker)
        self._do, self.look_again, self._first_intent = do, look_again, first

    @property
    def table(self) -> TableState:
        return self.player.table

    @property
    def needs_name(self) -> bool:
        """Whether to ask for the player's name.

        None is needed to watch, or to go back to a saved game or table.
        """
        first = self._first_intent
        needs_none = isinstance(first, Sit) and (first.spectate or first.back_to)
        return not (self.player.name or needs_none or isinstance(first, Resume))

    @property
    def must_choose_a_player(self) -> bool:
        """The laptop's player has been forgotten, and games would go on nobody's record."""
        return self._has_lost_its_player and not self.player.name

    @property
    def play_history(self) -> PlayHistory:
        """The laptop's saved games and tables.

        A scene lists them only while the laptop is at home.
        """
        scene = self.table.scene
        return PlayHistory(scene.unfinished, scene.saved_tables)

    @property
    def going_to_first_table(self) -> bool:
        """Whether we are still on the way to the table that the command line named."""
        return self._first_intent is not None

    def go_to_first_table(self) -> None:
        self.player.introduce()
        self._warn_of_files()
        if self.inviting:
            self.ask_phones(InvitePhones(later=True))
        if network := self.settings.values.phones_on:
            self.ask_phones(AlwaysLetPhonesIn(network))
        if self._first_intent is not None:
            self._do(self._first_intent)

    def press(self, at: float) -> bool:
        """Note a key or a click. Returns True if it only takes the seat back from a stand-in.

        At home, a press also starts a new search for tables, in case one was missed.
        """
        self.pressed_at = at
        self.drumming.note(at, during_race=self.table.gorilla is not None)
        if self.table.scene.table is None:
            self.look_again()
        return self.player.come_back(at)

    def become(self, person: Person) -> None:
        """Make that person the laptop's player."""
        before = self.player.person
        self.player.become(person)
        write_settings(self.people, self.settings, playing=person)
        self._adopt_saved_games()
        # If both people have the same language, one that was given with `--lang` stays in use.
        if person.language != before.language:
            self.set_language(person.language)
        self.people_changed()

    def become_by_name(self, name: str) -> None:
        """Become the person of that name. A new person is added, and will be asked their age."""
        is_new = not self.people.stored.named(name)
        self.become(person_called(name, self.people, self.player.person.language))
        self.player.is_newcomer = is_new

    def forget(self, person: Person) -> None:
        """Raises a `ValueError` that says why, if the person cannot be forgotten now."""
        forgetting.forget(person, self.people, self.standings, self.saves)
        self.people_changed()

    def answer_claim(self, is_true: bool) -> None:
        if claim := self.player.real.claim:
            self.people.answer_claim(claim.claimant, claim.claimed, is_true)
            self.player.real.pending_claim = None
            self.people_changed()

    def people_changed(self) -> None:
        """This screen has changed the list of people, so the settings and phones must follow."""
        self._follow_people()
        self.ask_phones(PeopleChanged())

    def choose_language(self, language: str | None) -> None:
        self.set_language(language)
        self.player.change(language=language)

    def set_language(self, language: str | None) -> None:
        """Show the screen in this language, or in the system's language if it is None."""
        self._language = language
        only_ascii = self.settings.values.look is Look.ASCII
        set_language(language or system_language(), only_ascii=only_ascii)

    def change(self, **changes: object) -> None:
        """Change the laptop's settings."""
        self.settings.change(**changes)
        self._warn_of_files()
        values = self.settings.values
        if "animation" in changes:
            self.player.animated = values.animation
        if "look" in changes:
            self.set_language(self._language)
        if "phones_on" in changes:
            self.ask_phones(AlwaysLetPhonesIn(values.phones_on))
        if changes.keys() & {"sound", "volume"}:
            self.audio.play(self.table, [Sound.TURN])  # Let the player hear the new setting.
        if "sound" in changes and self.table.scene.table:
            text = _("Sound on") if values.sound else _("Sound off")
            self.table.announce(Sound, text, self.clock())

    def quit(self) -> None:
        self.exit_status = 0

    def follow(self, scene: Scene, notifications: tuple[Notification, ...]) -> bool:
        """Take in the peer's new scene and notifications. Returns whether to ring the bell."""
        our_turn = self.player.follow(scene, notifications)
        for game in self._won_games.among(notifications):
            game.count_in(self.standings, self.people)
        self._adopt_saved_games()
        self._warn_of_files()
        if scene.table:
            self._first_intent = None
            self.standings.count_other_endings(scene.table, date.today())
        self.inviting &= not self.table.needs_the_screen
        for notification in notifications:
            if isinstance(notification, Problem):
                self._report(notification)
        self.audio.play(self.table)
        return our_turn and self.settings.values.bell

    def follow_phones(self, phones_status: PhonesStatus) -> None:
        self.player.follow_phones(self.phones_status, phones_status)
        self.phones_status = phones_status
        self._follow_people()
        if phones_status.warning:
            self.warnings.append(phones_status.warning.partition("\n")[0])

    def advance_practice(self) -> None:
        if practice_round := self.player.practice_round:
            if practice_round.due <= self.clock():
                practice_round.wake()
            self.audio.play(self.table)

    def _go_on_alone(self, new_game: PlaySolo) -> None:
        kept = kept_game_alone(self.play_history.games, self.player.profile)
        self.player.do(Resume(kept.game) if kept else new_game)

    def _player_changed(self) -> None:
        if not self.player.name:  # The settings' first lines are all that keeps their choices.
            self.settings.change(language=self.player.person.language)
        self.people_changed()

    def _follow_people(self) -> None:
        """Take in any change of the list of people, whichever screen made it."""
        player = self.player
        if player.name and not self.people.get(player.person.id):  # They have been forgotten.
            player.become(Person(language=player.person.language))
            self._has_lost_its_player = True
        player.introduce()
        write_settings(self.people, self.settings)
        self._warn_of_files()

    def _adopt_saved_games(self) -> None:
        games, tables = self.play_history
        if self.player.name and (games or tables):
            adopt(self.people, self.player.person, (*games, *tables))
            self.player.introduce()

    def _warn_of_files(self) -> None:
        """Warn of each problem with the settings, the people or the standings, but only once."""
        for problem in (*self.settings.problems, *self.people.problems, self.standings.problem):
            if problem and problem not in self._warned:
                self._warned.add(problem)
                self.warnings.append(problem)

    def _send(self, intent: Intent) -> None:
        if isinstance(intent, Leave):  # From now on, the command line's choice no longer applies.
            self._first_intent, self.inviting = None, False
        self._do(intent)

    def _report(self, problem: Problem) -> None:
        self.inviting &= not problem.sent_home
        first = self._first_intent
        # If the command line's own table fails, the app exits with the error. If the laptop only
        # tried to go back to a saved table, the player stays at home and can choose another.
        asked = isinstance(first, Sit) and (first.name or first.address or not first.back_to)
        if problem.sent_home and not asked:
            self._first_intent = None
        if (problem.sent_home and asked) or problem.kind is ProblemKind.CRASHED:
            self.exit_status, self.failure = 1, explain(problem)
        else:
            self.warnings.append(explain(problem))
