"""Passes each page's requests to its phone, and keeps all of a laptop's phones up to date."""

from collections.abc import Callable
from datetime import date
from hashlib import sha256

from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.claims import Claims
from gorilla_tui.phones.entering import Entering
from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles
from gorilla_tui.phones.page_requests import (
    BackToStart,
    ChooseLanguage,
    ChoosePlayer,
    RequestEnvelope,
    RequestSender,
    UseControl,
)
from gorilla_tui.phones.phone import Phone, Tab
from gorilla_tui.phones.phone_state import (
    AtTheTable,
    InOwnGame,
    Left,
    OnStartScreen,
    WaitingForTable,
    Watching,
)
from gorilla_tui.phones.phones_table import PhonesTable
from gorilla_tui.state.phones import PeopleChanged, PhoneAtTable, PhonesStatus
from gorilla_tui.state.standings import StandingsPeriod, periods
from gorilla_tui.storage.people import People
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.standings import StandingsTotals
from gorilla_tui.text.language import first_known_language, in_language
from net.api.scene import Scene
from net.peer.game_alone import OfflineIO
from net.wire.peer_io import Timers


class PhoneRegistry:
    """All the phones of one laptop. The web server passes each page's requests here.

    `attended` means that a person is at the laptop, and can answer a claim.
    """

    def __init__(
        self,
        add_phone: AddPhone,
        store: PhoneFiles,
        io: OfflineIO,
        tell: Callable[[PhonesStatus], None],
        people: People,
        standings: Callable[[], StandingsTotals],
        forget: Callable[[Person], None],
        attended: bool,
    ) -> None:
        self.url = ""
        self._store, self._tell, self._people, self._standings = store, tell, people, standings
        self._timers, self._status, self._people_seen = Timers(io), PhonesStatus(), people.stored
        self._phones = phones = BrowserPlayers(people, store, io, self._changed)
        self.table = PhonesTable(phones, add_phone, store, io.now)
        self.entering = Entering(people, phones, self.table, forget, io.rng, attended)
        self._claims = Claims(people, phones)

    def newcomer(self) -> Phone:
        """A phone such as a new browser would get. The registry does not keep it."""
        return self._phones.new_phone(None)

    def is_joining(self, phone: Phone) -> bool:
        """Whether a phone that waits for a table is about to be taken to one."""
        is_refused = isinstance(phone.state, WaitingForTable) and phone.state.refused
        return self.table.is_open and not is_refused

    def shows_who_is_playing(self, phone: Phone) -> bool:
        match phone.state:
            case OnStartScreen(anew=False, offer=None):
                is_at_the_start = True
            case state:
                waits_to_play = isinstance(state, WaitingForTable) and not state.watch
                is_at_the_start = waits_to_play and not self.is_joining(phone)
        must_choose = phone.is_choosing or not phone.player.name
        return is_at_the_start and must_choose and bool(self.entering.named_people(phone))

    def standings_for(self, phone: Phone) -> list[StandingsPeriod]:
        """The standings that this phone's browser may see.

        Until the laptop's player has approved the browser, that is only its own people and those
        at its table. Rows are combined afterwards, so that typing a name reveals nobody's scores.
        """
        key, totals = self._phones.key_of(phone), self._standings()
        table = phone.table.scene.table if phone.table.me else None
        if key not in self._people.stored.approved_browsers:
            ids = (
                {member.person for member in (*table.people, *table.spectators)} if table else set()
            )
            known = [*self._phones.people_of(key), *filter(None, map(self._people.get, ids))]
            totals = totals.only(ids.union(*(person.ids for person in known)).__contains__)
        return periods(totals, self._people, date.today(), table)

    def follow(self, item: Scene | PeopleChanged) -> None:
        if isinstance(item, Scene):
            self.table.follow(item)
        self._changed()

    def open(
        self,
        sender: RequestSender,
        language: str,
        animated: bool,
        wake: Callable[[], object],
        is_new_page: bool = False,
    ) -> Tab:
        """`is_new_page` is False for a page that has only lost its connection and made another."""
        phone = self._phones.shown_in(_key(sender))
        phone.is_choosing |= is_new_page and isinstance(
            phone.state, OnStartScreen | WaitingForTable
        )
        phone.asked_to_choose &= not is_new_page
        phone.show_in(tab := Tab(sender.tab, phone, language, animated, wake))
        return tab

    def shut(self, tab: Tab) -> None:
        if not tab.replaced:
            tab.phone.show_in(None)

    def handle(self, envelope: RequestEnvelope) -> bool:
        """Handle a page's request. Returns False if another tab has replaced the sender's tab."""
        phone = self._phones.shown.get(key := _key(envelope))
        if phone is None or phone.tab is None or phone.tab.id != envelope.tab:
            return False
        if envelope.number is not None:
            if envelope.number <= phone.tab.last_handled:
                return True
            phone.tab.last_handled = envelope.number
        match request := envelope.request:
            case ChoosePlayer(watch=True, who=str()) if isinstance(phone.state, WaitingForTable):
                # A phone that waits for a table shows the start screen, with its button to watch.
                phone.change_state(Left())
                self.entering.enter(key, request)
            case ChoosePlayer():
                # In any other state the player has already entered, as after a double tap.
                if isinstance(phone.state, OnStartScreen):
                    self.entering.enter(key, request)
            case ChooseLanguage(tag):
                phone.language_on_start_screen = first_known_language([tag]) if tag else ""
                self._changed()
            case BackToStart(choose, anew):
                phone.change_state(Left(anew=anew))
                phone.is_choosing = phone.asked_to_choose = choose
            case UseControl() if self.shows_who_is_playing(phone):
                with in_language(phone.language):
                    phone.use_control(request, self.entering.who_is_playing(phone))
            case _:
                phone.handle(request)
        return True

    def warn(self, text: str) -> None:
        self._tell(self._status._replace(warning=text))

    def close(self) -> None:
        """Stop the timers and the games against bots.

        This takes no phone off the table: stopping the laptop does that.
        """
        self._timers.stop()
        for phone in self._phones:
            phone.close()

    def _changed(self) -> None:
        self._timers.ensure("update", 0, self._update)

    def _update(self) -> None:
        """Move the phones, redraw their pages and save.

        This runs once after any number of changes.
        """
        table = self.table.scene.table
        self._claims.follow_answers(table)
        playing_alone = self._playing_alone()
        for phone in [*self._phones]:
            if self._is_finished_with(phone):
                self._phones.remove(phone)
            else:
                phone.player.may_claim = self.entering.attended
                phone.player.introduce()
                self.table.join_or_leave(phone)
                self.table.invite(phone)
                # A browser that only watches is not told the names of people who are not there.
                phone.player.real.playing_alone = playing_alone if phone.table.seated else ()
        for key, phone in [*self._phones.shown.items()]:
            if phone.tab:
                phone.tab.redraw()
            elif not phone.saved:
                del self._phones.shown[key]
        here = [phone for phone in self._phones if isinstance(phone.state, AtTheTable)]
        if table and here:
            self._store.contents.table = table.origin
        self._store.write()
        self._report_status(here)

    def _playing_alone(self) -> tuple[str, ...]:
        busy = (phone for phone in self._phones if isinstance(phone.state, InOwnGame))
        return tuple(phone.player.shown_name for phone in busy if phone.awake)

    def _is_finished_with(self, phone: Phone) -> bool:
        """Whether the phone's person was forgotten, or has gone back to their own phone."""
        if (person := self._people.get(phone.id or "")) is None:
            return True
        is_unused = phone.is_spare and not (phone.cards or self._phones.key_of(phone))
        return is_unused and self._phones.find(person, None) is not phone

    def _report_status(self, here: list[Phone]) -> None:
        """Tell the laptop's screen about its phones, if anything has changed."""
        at_table = tuple(
            PhoneAtTable(phone.name, not phone.awake, isinstance(phone.state, Watching))
            for phone in here
            if phone.table.me
        )
        elsewhere = InOwnGame | WaitingForTable
        others = (phone for phone in self._phones if isinstance(phone.state, elsewhere))
        seen, self._people_seen = self._people_seen, self._people.stored
        status = PhonesStatus(
            url=self.url,
            at_table=at_table,
            claim=self._claims.current if self.entering.attended else None,
            not_at_table=tuple(phone.player.shown_name for phone in others if phone.awake),
            playing_alone=self._playing_alone(),
            with_a_game_alone_open=frozenset(p.id for p in self._phones if p.has_a_game_alone_open),
            people_changes=self._status.people_changes + (seen is not self._people_seen),
        )
        if status != self._status:
            self._status = status
            self._tell(status)


def _key(sender: RequestSender) -> str:
    """The key that identifies a browser. Only this hash of the browser's secret is stored."""
    return sha256(sender.secret.encode()).hexdigest()
