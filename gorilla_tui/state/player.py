"""Who plays on this laptop now: which of its people, with their settings and their record."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.cards import Figure
from engine.events import Dealt, Event, Won
from gorilla_tui.state.faces import face_for
from gorilla_tui.state.ladder import TOP, level_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.record import RecordError, RecordFile
from gorilla_tui.storage.settings import Person, SettingsFile
from gorilla_tui.text.language import _, speak, system_language
from net.api.intents import Intent, SetProfile
from net.api.scene import Happened, News
from net.model.actions import SetChild, SetFace
from net.model.names import clean
from net.model.scores import tally
from net.model.table import Endpoint, Score, Setup


class Player:
    def __init__(
        self,
        table: TableState,
        do: Callable[[Intent], None],
        settings: SettingsFile,
        record: RecordFile,
        name: str | None,
        warn: Callable[[str], None],
    ) -> None:
        self.settings = settings
        self.person = self._person_called(
            clean(name or "") or settings.values.name, settings.values.everyone.values()
        )
        self.score: Score | None = None
        self.typed_address: Endpoint | None = None  # in this run: a remembered one may be stale
        self._table, self._do, self._record, self._warn = table, do, record, warn
        self._warned: set[str] = set()
        self._events: list[Event] = []

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def face(self) -> Figure:
        return face_for(self.name, self.person.face)

    @property
    def others(self) -> list[Person]:
        """Who else plays on this laptop, the next first."""
        return [p for name, p in self.settings.values.everyone.items() if name != self.name]

    @property
    def shown_name(self) -> str:
        """A screen that only watches needs no name of its own."""
        return self.name or _("TV")

    def introduce(self) -> None:
        """Tell the laptop who we are."""
        self._do(SetProfile(self.shown_name, self.person.child, self.person.face or ""))
        self._warn_once(*self.settings.problems)
        try:
            self.score = self._record.score(self.name) if self.name else None
        except RecordError as error:
            self._warn_once(str(error))

    def change(self, **changes: object) -> None:
        """The laptop's settings."""
        self.settings.change(**changes)
        if "language" in changes:
            speak(self.settings.values.language or system_language())
        self._warn_once(*self.settings.problems)

    def become(self, name: str) -> None:
        """Another name is another person."""
        self.person = self._person_called(name, self.others)
        self.settings.keep(self.person, playing=True)
        self.introduce()

    def change_own(self, **changes: object) -> None:
        """This person's settings, and their seat's."""
        self.person, me = replace(self.person, **changes), self._table.me
        self.settings.keep(self.person)
        self.introduce()
        if me and "child" in changes and me.child != self.person.child:
            self._do(SetChild(me.id, self.person.child))
        if me and "face" in changes:
            self._do(SetFace(self.face))

    def _person_called(self, name: str, roughly: Iterable[Person]) -> Person:
        """Among those, capitals make no difference."""
        stored = self.settings.values
        newcomer = Person(name=name) if stored.name else replace(stored.person, name=name)
        alike = (person for person in roughly if person.name.casefold() == name.casefold())
        return stored.everyone.get(name) or next(alike, newcomer)

    def follow(self, news: tuple[News, ...]) -> None:
        """Add each game that ends to our record."""
        for item in news:
            if isinstance(item, Happened):
                for event in item.events:
                    if isinstance(event, Dealt):
                        self._events = []
                    self._events.append(event)
                    if isinstance(event, Won):
                        self._count(item.setup, item.bot_won)

    def _count(self, setup: Setup, bot_won: str | None) -> None:
        seat = setup.seat_of(self._table.scene.me)
        if seat is None or not self.name:
            return
        # At the table, our name may have been given a number.
        game = replace(tally(setup, self._events, bot_won)[seat], name=self.name)
        level = level_of(setup.seats) if self._table.scene.solo and game.wins else None
        if level and self.person.level <= level < TOP:
            self.change_own(level=level + 1)
        try:
            self._record.count(setup.commitment, seat, game)
            self.score = self._record.score(self.name)
        except RecordError as error:
            self._warn_once(str(error))

    def _warn_once(self, *problems: str) -> None:
        for problem in problems:
            if problem not in self._warned:
                self._warned.add(problem)
                self._warn(problem)
