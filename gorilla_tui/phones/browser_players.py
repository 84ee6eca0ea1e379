"""Everyone who has played in a browser through this laptop, and whom each browser shows now."""

from collections.abc import Callable, Iterator

from gorilla_tui.phones.interfaces import PhoneFiles
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import AtTheTable, Left, OnStartScreen
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.settings import Person
from net.model.names import numbered
from net.peer.alone import OfflineIO

REMEMBERED = 32
EARLIER_KEYS = 3


class BrowserPlayers:
    def __init__(self, store: PhoneFiles, io: OfflineIO, changed: Callable[[], None]) -> None:
        self._store, self._io, self._changed = store, io, changed
        self._phones = [self._phone(saved) for saved in store.contents.phones]  # the latest last
        # By its browser's key: whoever was playing there, else the latest.
        by_rank = sorted(self._phones, key=lambda phone: not isinstance(phone.state, OnStartScreen))
        self.shown = {p.saved.key: p for p in by_rank if p.saved and p.saved.key}

    def __iter__(self) -> Iterator[Phone]:
        return iter(self._phones)

    def shown_in(self, key: str) -> Phone:
        """A new browser shows nobody yet."""
        if key not in self.shown:
            self.shown[key] = self._phone(None)
        return self.shown[key]

    def of(self, key: str) -> list[Phone]:
        """Whom that browser may show without asking anyone, the latest first.

        One whose seat was given to another browser is among them only once that seat is gone.
        """

        def is_own(phone: Phone, saved: SavedPhone) -> bool:
            is_free = not (phone.cards or phone.awake or isinstance(phone.state, AtTheTable))
            return saved.key == key or (key in saved.earlier_keys and is_free)

        return [phone for phone in self._phones[::-1] if phone.saved and is_own(phone, phone.saved)]

    def add(self, key: str, person: Person) -> Phone:
        """Someone new, under a name that nobody else of that browser has."""
        self._forget_the_oldest()
        taken = {phone.player.name for phone in self.of(key)} - {""}
        (saved := self._store.add(key)).become(person)
        saved.name = numbered(person.name, taken)
        self._phones.append(phone := self._phone(saved))
        return phone

    def hand_over(self, key: str, phone: Phone) -> None:
        """From now on that browser shows this player, and no other browser does."""
        before, saved = self.shown[key], phone.saved
        assert saved
        if before.language_on_start_screen is not None:
            phone.player.change(language=before.chosen_language)
            before.language_on_start_screen = None
        if before is not phone:
            tab = before.tab
            before.change_state(Left())
            before.show_in(None)
            self.shown = {k: p for k, p in self.shown.items() if p is not phone} | {key: phone}
            phone.show_in(tab)
        if saved.key not in ("", key):
            saved.earlier_keys = [*saved.earlier_keys, saved.key][-EARLIER_KEYS:]
        saved.key = key
        self._phones.sort(key=lambda each: each is phone)
        self._store.contents.phones.sort(key=lambda each: each is saved)

    def vouch_for(self, key: str, phone: Phone) -> None:
        """Give them the last table of whoever had that browser, so that its lock knows them."""
        before = self.shown[key].saved
        if before and phone.saved and before is not phone.saved:
            for table in self._store.saves(before).tables.all()[:1]:
                self._store.saves(phone.saved).tables.keep(table)

    def _phone(self, saved: SavedPhone | None) -> Phone:
        return Phone(saved, self._store, self._io, self._changed)

    def _forget_the_oldest(self) -> None:
        """Someone who has never finished a game goes first."""
        by_rank = sorted(self._phones, key=lambda phone: phone.player.score is not None)
        for phone in by_rank if len(self._phones) >= REMEMBERED else ():
            is_idle = not (phone.tab or isinstance(phone.state, AtTheTable))
            if is_idle and phone.saved and self._store.forget(phone.saved):
                phone.close()
                self._phones.remove(phone)
                self.shown = {key: p for key, p in self.shown.items() if p is not phone}
                return
