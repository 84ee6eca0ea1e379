"""Works out who a browser's player is, from the picture that they touch or the name they type."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from msgspec.structs import replace

from engine.cards import Figure
from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.page_requests import ChoosePlayer, UseControl
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import AskedToJoin, AtTheTable, Left, OnStartScreen
from gorilla_tui.phones.phones_table import NO_ROOM, PhonesTable, send_back
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.who_is_playing import who_is_playing
from gorilla_tui.storage.people import People
from gorilla_tui.storage.person import Person
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _, in_language
from net.model.faces import FACES
from net.model.identity import SECRET_BYTES
from net.model.names import clean, name_key

# With this many people on the laptop's list, each newcomer in a browser replaces an earlier one who
# has never finished a game.
REMEMBERED = 64


class Entering:
    """Lets a browser in as one of its own people, as a newcomer, or as a newcomer with a claim.

    `attended` means that a person is at the laptop, and can answer a claim. `forget` deletes a
    person, or raises a `ValueError` that says why it cannot.
    """

    def __init__(
        self,
        people: People,
        phones: BrowserPlayers,
        table: PhonesTable,
        forget: Callable[[Person], None],
        rng: Random,
        attended: bool,
    ) -> None:
        self._people, self._phones, self._table = people, phones, table
        self._forget, self._rng, self.attended = forget, rng, attended

    def named_people(self, phone: Phone) -> list[Person]:
        """The people with names who belong to the browser that shows `phone`."""
        return [each for each in self._phones.people_of(self._phones.key_of(phone)) if each.name]

    def absent_players(self, phone: Phone) -> dict[str, Phone]:
        """Other browsers' players who have a seat but are not there, by the name on that seat."""
        own = self.named_people(phone)
        absent = (p for p in self._phones if not (p.awake or p.player.person in own))
        return {name: p for p in absent if self.attended and (name := self._table.seat_name(p))}

    def taken_animals(self, phone: Phone) -> set[str]:
        """The animals that players at the table have chosen, apart from this browser's people."""
        table, own = self._table.scene.table, self.named_people(phone)
        chosen = (
            {member.face for member in table.people if member.chose_their_face} if table else set()
        )
        return chosen - {person.face for person in own}

    def who_is_playing(self, phone: Phone) -> ControlSet:
        key = self._phones.key_of(phone)
        ask_for_a_name = partial(phone.change_state, Left(anew=True))
        someone_new = Control("newcomer", _("Someone new"), ask_for_a_name)
        people, choose = self.named_people(phone), partial(self._choose, key)
        return who_is_playing(phone.player, people, choose, someone_new, self._forget_if_free)

    def enter(self, key: str, request: ChoosePlayer) -> None:
        shown, name = self._phones.shown[key], clean(request.name)
        face = request.face if request.face in FACES else None
        person = self._own_person(key, request.who, name, face)
        phone = self._phones.find(person, self._table.scene.table) if person else None
        claims = [] if person or request.anew else self._claimable(shown, request.who, name, face)
        if claims and not request.claims:
            shown.change_state(Left(offer=request))
        elif not (person or name or face or claims or request.watch or request.then):
            send_back(shown, N_("Type your name, in letters."), anew=True)
        elif not (person or claims) and face in self.taken_animals(shown):
            send_back(shown, N_("That animal is taken. Choose another."), anew=True)
        elif not (request.then or claims or self._table.has_room_for(phone)):
            send_back(shown, NO_ROOM)
        else:
            # A spectator must not be shown a hand. So someone who has an unfinished game, or gave
            # no name, watches as the browser's nameless player.
            if request.watch and (bool(phone and phone.cards) or not (person or name)):
                person, name, face = self._nameless_person(key), "", None
            newcomer = person is None
            if phone := self._show(key, person or self._add(key, name, face, request, claims)):
                phone.player.is_newcomer |= (
                    newcomer and bool(name) and not (claims or request.watch)
                )
                self._start(phone, request, waits_for_an_answer=bool(claims))

    def _own_person(
        self, key: str, who: str | None, name: str, face: Figure | None
    ) -> Person | None:
        own = self._phones.people_of(key)
        if who:
            return next((person for person in own if who in person.ids), None)
        if name:
            alike = (person for person in own if name_key(person.name) == name_key(name))
            return min(alike, key=lambda person: person.name != name, default=None)
        return next(
            (person for person in own if face and person.face == face and person.name), None
        )

    def _claimable(
        self, shown: Phone, who: str | None, name: str, face: Figure | None
    ) -> list[Person]:
        """The people whom this newcomer may be. Those who are missing from a seat come first."""
        absent = [phone.player.person for phone in self.absent_players(shown).values()]
        if who:
            return [person for person in absent if who in person.ids]
        found = self._people.stored.claimable(name, None if name else face) if self.attended else []
        return sorted(found, key=lambda person: person not in absent)

    def _nameless_person(self, key: str) -> Person | None:
        nameless = (person for person in self._phones.people_of(key) if not person.name)
        holding_cards = [phone.player.person for phone in self._phones if phone.cards]
        return next((person for person in nameless if person not in holding_cards), None)

    def _add(
        self, key: str, name: str, face: Figure | None, request: ChoosePlayer, claims: list[Person]
    ) -> Person:
        """Add a newcomer. One who typed no name is named after their animal.

        If such a player goes straight to playing alone, they count as a young child until they
        answer the question about their age. A spectator with no name who now gives one stays the
        same person, so that the table knows them.
        """
        self._make_room()
        shown = self._phones.shown[key]
        is_a_spectator = shown.saved and not (shown.player.name or shown.cards or request.watch)
        blank = Person(secret=self._rng.randbytes(SECRET_BYTES), browsers=(key,))
        if request.who and claims:  # They touched the name on a seat, which is no secret.
            name = claims[0].name
        is_an_animal = not (name or request.watch)
        if is_an_animal:
            taken = [
                *(p.animal for p in self._people.stored.people if p.name),
                *self.taken_animals(shown),
            ]
            face = face or min(FACES, key=taken.count)
            with in_language(shown.language):
                name = words.animal_name(face)
        person = replace(
            shown.player.person if is_a_spectator else blank,
            name=name,
            face=face,
            given_face=self._people.stored.free_animal(name) if name else None,
            child=is_an_animal and bool(request.then or claims),
            age_unknown=is_an_animal,
            claims=tuple(person.id for person in claims),
        )
        self._people.add(person)
        return person

    def _make_room(self) -> None:
        people = self._people.stored.people
        for person in people if len(people) >= REMEMBERED else ():
            phone = self._phones.find(person, None)
            is_in_use = phone and (phone.tab or phone.cards or isinstance(phone.state, AtTheTable))
            has_earned_nothing = person.score is None and person.level == 1
            if person.browsers and has_earned_nothing and not (is_in_use or person.in_settings):
                with suppress(ValueError):
                    return self._forget(person)
        return None

    def _show(self, key: str, person: Person) -> Phone | None:
        """Make the browser show that person, unless they are playing in another browser now."""
        shown = self._phones.shown[key]
        phone = self._phones.find(person, self._table.scene.table) or self._phones.add(person)
        if phone is not shown and phone.awake and not isinstance(phone.state, OnStartScreen):
            with in_language(shown.language):
                shown.change_state(Left(_busy_elsewhere(person)))
            return None
        self._phones.switch_to(key, phone)
        phone.is_choosing = False
        return phone

    def _start(self, phone: Phone, request: ChoosePlayer, waits_for_an_answer: bool) -> None:
        """A newcomer with a claim is not seated unasked, since they may have a seat already."""
        stays = request.then or (waits_for_an_answer and not request.watch)
        if stays or not isinstance(phone.state, AtTheTable):
            phone.change_state(Left())
        if request.then:
            phone.handle(UseControl(request.then))
        elif not stays:
            phone.change_state(AskedToJoin(request.watch))

    def _choose(self, key: str, person: Person) -> None:
        """Greet the person whose picture was touched, or take them back to their cards."""
        if (phone := self._show(key, person)) and phone.seat_at(self._table.scene.table):
            phone.change_state(AskedToJoin(watch=False))

    def _forget_if_free(self, person: Person) -> None:
        table = self._table.scene.table
        members = table.people + table.spectators if table else ()
        if any(member.person in person.ids and not member.is_phone for member in members):
            raise ValueError(_busy_elsewhere(person))
        self._forget(person)


def _busy_elsewhere(person: Person) -> str:
    return _("{name} is playing on another screen.").format(name=person.name)
