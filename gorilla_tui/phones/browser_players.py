"""Keeps everyone who has played in a browser through this laptop, and whom each browser shows."""

from collections.abc import Callable, Iterator

from gorilla_tui.phones.interfaces import PhoneFiles
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import AtTheTable, Left, OnStartScreen
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.settings import Person
from net.model.names import numbered
from net.peer.game_alone import OfflineIO

REMEMBERED = 32  # With this many players saved, one is forgotten for each newcomer.
MAX_EARLIER_KEYS = 3  # How many of a player's earlier browsers are remembered.


class BrowserPlayers:
    """The list of a laptop's phone players, and the player whom each browser is showing now.

    Several people may take turns on one browser, and each has a `Phone` of their own. A browser is
    identified by its `key`, which is the hash of a secret that the browser keeps.
    """

    def __init__(self, store: PhoneFiles, io: OfflineIO, changed: Callable[[], None]) -> None:
        self._store, self._io, self._changed = store, io, changed
        # The player who entered most recently is last.
        self._phones = [self._new_phone(saved) for saved in store.contents.phones]
        # `shown` maps each browser's key to its player. At the start, that is whoever was playing
        # in that browser, or else whoever entered there last.
        ranked = sorted(self._phones, key=lambda phone: not isinstance(phone.state, OnStartScreen))
        self.shown = {phone.saved.key: phone for phone in ranked if phone.saved and phone.saved.key}

    def __iter__(self) -> Iterator[Phone]:
        return iter(self._phones)

    def shown_in(self, key: str) -> Phone:
        """The player whom this browser shows. A new browser gets a `Phone` with no player yet."""
        if key not in self.shown:
            self.shown[key] = self._new_phone(None)
        return self.shown[key]

    def players_of(self, key: str) -> list[Phone]:
        """The players whom this browser may show without a claim, the most recent first.

        A player who was moved to another browser is among them only while that player is not in use
        there, and has no unfinished game.
        """

        def is_own(phone: Phone, saved: SavedPhone) -> bool:
            is_free = not (phone.cards or phone.awake or isinstance(phone.state, AtTheTable))
            return saved.key == key or (key in saved.earlier_keys and is_free)

        return [phone for phone in self._phones[::-1] if phone.saved and is_own(phone, phone.saved)]

    def add(self, key: str, person: Person) -> Phone:
        """Add a new player, and number their name if another player of this browser has it."""
        self._forget_the_oldest()
        taken = {phone.player.name for phone in self.players_of(key)} - {""}
        (saved := self._store.add(key)).become(person)
        saved.name = numbered(person.name, taken)
        self._phones.append(phone := self._new_phone(saved))
        return phone

    def switch_to(self, key: str, phone: Phone) -> None:
        """Make this browser show that player from now on, and make any other browser stop."""
        before, saved = self.shown[key], phone.saved
        assert saved
        if before.language_on_start_screen is not None:
            phone.player.change(language=before.chosen_language)
            before.language_on_start_screen = None
        if before is not phone:
            tab = before.tab
            before.change_state(Left())
            before.show_in(None)
            self._stop_showing(phone)
            self.shown[key] = phone
            phone.show_in(tab)
        if saved.key not in ("", key):
            saved.earlier_keys = [*saved.earlier_keys, saved.key][-MAX_EARLIER_KEYS:]
        saved.key = key
        self._phones.sort(key=lambda each: each is phone)
        self._store.contents.phones.sort(key=lambda each: each is saved)

    def share_last_table(self, key: str, phone: Phone) -> None:
        """Copy the latest saved table of the browser's current player to the player in `phone`.

        That copy holds a token that the table knows, so the table lets the new player in even if it
        is locked.
        """
        before = self.shown[key].saved
        if before and phone.saved and before is not phone.saved:
            for table in self._store.saves(before).tables.all()[:1]:
                self._store.saves(phone.saved).tables.keep(table)

    def _new_phone(self, saved: SavedPhone | None) -> Phone:
        return Phone(saved, self._store, self._io, self._changed)

    def _stop_showing(self, phone: Phone) -> None:
        self.shown = {key: shown for key, shown in self.shown.items() if shown is not phone}

    def _forget_the_oldest(self) -> None:
        """If the list is full, forget an idle player. Those who never finished a game go first."""
        if len(self._phones) < REMEMBERED:
            return
        for phone in sorted(self._phones, key=lambda phone: phone.player.score is not None):
            is_idle = not (phone.tab or isinstance(phone.state, AtTheTable))
            if is_idle and phone.saved and self._store.forget(phone.saved):
                phone.close()
                self._phones.remove(phone)
                self._stop_showing(phone)
                return
