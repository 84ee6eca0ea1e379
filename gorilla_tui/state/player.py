"""Who plays on this laptop: their name, their settings and their record."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Dealt, Event, Won
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.record import RecordError, RecordFile
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import _, speak, system_language
from net.api.intents import Intent, SetProfile
from net.api.scene import Happened, News
from net.model.actions import SetChild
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
        self.name = clean(name or "") or settings.values.name
        self.score: Score | None = None
        self.typed_address: Endpoint | None = None  # in this run: a remembered one may be stale
        self._table, self._do, self._record, self._warn = table, do, record, warn
        self._warned: set[str] = set()
        self._events: list[Event] = []

    @property
    def shown_name(self) -> str:
        """A screen that only watches needs no name of its own."""
        return self.name or _("TV")

    def introduce(self) -> None:
        """Tell the laptop who we are."""
        self._do(SetProfile(self.shown_name, self.settings.values.child))
        self._warn_once(*self.settings.problems)
        try:
            self.score = self._record.score(self.name) if self.name else None
        except RecordError as error:
            self._warn_once(str(error))

    def change(self, **changes: object) -> None:
        self.settings.change(**changes)
        values, me = self.settings.values, self._table.me
        if "language" in changes:
            speak(values.language or system_language())
        if "name" in changes:
            self.name = values.name
        if "name" in changes or "child" in changes:
            self.introduce()
        if "child" in changes and me and me.child != values.child:
            self._do(SetChild(me.id, values.child))
        self._warn_once(*self.settings.problems)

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
