"""Keeps a `Phone` for each person who plays in a browser, and the one that each browser shows."""

from collections.abc import Callable, Iterator

from gorilla_tui.phones.interfaces import PhoneFiles
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import Left, OnStartScreen
from gorilla_tui.storage.people import People
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.phone_store import SavedPhone
from net.model.identity import SECRET_BYTES
from net.model.table import Table
from net.peer.game_alone import OfflineIO


class BrowserPlayers:
    """The phones of a laptop's people, and the phone that each browser is showing now.

    Several people may take turns on one browser, and each has a `Phone` of their own. A browser is
    identified by its `key`, which is the hash of a secret that the browser keeps.
    """

    def __init__(
        self, people: People, store: PhoneFiles, io: OfflineIO, changed: Callable[[], None]
    ) -> None:
        self._people, self._store, self._io, self._changed = people, store, io, changed
        for saved in store.contents.phones:
            if not people.get(saved.folder) and (games := store.games(saved)):
                # The list of people was lost, but this player's cards must not be lost with it.
                name, browsers = games[0].opened.name, (saved.key,) if saved.key else ()
                secret = io.rng.randbytes(SECRET_BYTES)
                people.add(
                    Person(name=name, secret=secret, old_ids=(saved.folder,), browsers=browsers)
                )
        store.contents.phones = [each for each in store.contents.phones if people.get(each.folder)]
        # The player who entered most recently is last.
        self._phones = [self.new_phone(saved) for saved in store.contents.phones]
        # `shown` maps each browser's key to its player. At the start, that is whoever was playing
        # in that browser, or else whoever entered there last.
        ranked = sorted(self._phones, key=lambda phone: not isinstance(phone.state, OnStartScreen))
        self.shown = {phone.saved.key: phone for phone in ranked if phone.saved and phone.saved.key}

    def __iter__(self) -> Iterator[Phone]:
        return iter(self._phones)

    def shown_in(self, key: str) -> Phone:
        """The player whom this browser shows. A new browser gets a `Phone` with no player yet."""
        if key not in self.shown:
            self.shown[key] = self.new_phone(None)
        return self.shown[key]

    def key_of(self, phone: Phone) -> str:
        """The key of the browser that shows this phone, or "" if none does."""
        return next((key for key, shown in self.shown.items() if shown is phone), "")

    def people_of(self, key: str) -> list[Person]:
        """The people whom this browser may play as, including any with no name who only watch."""
        return [person for person in self._people.stored.people if key in person.browsers]

    def find(self, person: Person, table: Table | None) -> Phone | None:
        """That person's phone, if they have played in a browser.

        A person who played before the laptop recognised them has two phones for a while. The one
        with a seat in the game at `table` comes first, and then the older one.
        """
        phones = (phone for phone in self._phones if phone.id in person.ids)
        return max(phones, key=lambda p: (bool(p.seat_at(table)), not p.is_spare), default=None)

    def add(self, person: Person) -> Phone:
        self._store.contents.phones.append(saved := SavedPhone(key="", folder=person.id, left=True))
        self._phones.append(phone := self.new_phone(saved))
        return phone

    def switch_to(self, key: str, phone: Phone) -> None:
        """Make this browser show that phone from now on, and make any other browser stop."""
        before = self.shown[key]
        if before.language_on_start_screen is not None and phone.saved:
            phone.player.change(language=before.chosen_language)
            before.language_on_start_screen = None
        if before is not phone:
            tab = before.tab
            before.change_state(Left())
            before.show_in(None)
            self.shown.pop(self.key_of(phone), None)
            self.shown[key] = phone
            phone.show_in(tab)
        if saved := phone.saved:
            saved.key = key
            self._phones.sort(key=lambda each: each is phone)
            self._store.contents.phones.sort(key=lambda each: each is saved)

    def remove(self, phone: Phone) -> None:
        """Delete a phone and its files. A browser that shows it is left with no player."""
        if key := self.key_of(phone):
            self.switch_to(key, self.new_phone(None))
        phone.change_state(Left())
        phone.close()
        self._phones.remove(phone)
        if phone.saved:
            self._store.delete(phone.saved)

    def new_phone(self, saved: SavedPhone | None) -> Phone:
        return Phone(saved, self._people, self._store, self._io, self._changed)
