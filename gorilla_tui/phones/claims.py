"""Follows each newcomer who says that they are someone known, until the laptop has answered."""

from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import (
    AskedToJoin,
    AtTheTable,
    Left,
    OnStartScreen,
    PlayingAlone,
    Practising,
    Sentence,
    WaitingForTable,
)
from gorilla_tui.state.phones import Claim
from gorilla_tui.state.solo_levels import TOP_LEVEL
from gorilla_tui.storage.people import People
from gorilla_tui.text.language import N_
from net.model.table import Table


class Claims:
    """Chooses the claim that the laptop asks about, and moves a browser once it is answered.

    The laptop's screen answers by changing the list of people. After a Yes the newcomer is the
    claimed person at once, but that person may have a seat on their own `Phone`.
    """

    def __init__(self, people: People, phones: BrowserPlayers) -> None:
        self._people, self._phones = people, phones
        self._waiting: list[Phone] = []

    @property
    def current(self) -> Claim | None:
        """A claim outlasts its tab for a while, since the screen may turn off during the wait."""
        for phone in sorted(self._waiting, key=lambda phone: not phone.awake):
            claimant = phone.player.person
            for id in () if phone.long_asleep else claimant.claims:
                if claimed := self._people.get(id):
                    return Claim(claimant.id, id, claimed.name, min(claimed.level, TOP_LEVEL))
        return None

    def follow_answers(self, table: Table | None) -> None:
        for phone in self._waiting:
            person = phone.player.person
            for id in (id for id in person.claims if not self._people.get(id)):
                self._people.answer_claim(person.id, id, is_true=False)  # They were forgotten.
            if not (person.claims or phone.is_spare):
                phone.player.is_newcomer = True
                if isinstance(phone.state, OnStartScreen):
                    why = Sentence(N_("The laptop said no, so you are a new player."))
                    phone.change_state(Left(why))
        shown = [*self._phones.shown.items()]
        self._waiting = [phone for _key, phone in shown if phone.player.person.claims]
        for key, phone in shown:
            self._move_to_own_phone(key, phone, table)
            if phone.is_spare and phone.seat_at(table):
                self._give_up_other_seat(phone)

    def _give_up_other_seat(self, phone: Phone) -> None:
        """The person was dealt in twice. Their empty seat goes to a bot, whose win is its own."""
        for other in self._phones:
            is_theirs = other is not phone and other.id in phone.player.person.ids
            if is_theirs and not other.awake and isinstance(other.state, AtTheTable):
                other.change_state(Left())

    def _move_to_own_phone(self, key: str, phone: Phone, table: Table | None) -> None:
        """No game is interrupted for this, unless the person has cards waiting at the table."""
        own = self._phones.find(phone.player.person, table) if phone.saved else None
        if own is None or own is phone or phone.seat_at(table) or not phone.awake:
            return
        if phone.table.playing and not phone.table.scene.solo:
            return  # The laptop has seen the game end, but this phone has yet to count its result.
        if self._phones.key_of(own) and not phone.is_spare:
            return  # Only a browser that has just been approved takes a person from another.
        state, has_cards = phone.state, own.seat_at(table) is not None
        if isinstance(state, Practising | PlayingAlone) and not has_cards:
            return
        self._phones.switch_to(key, own)
        own.is_choosing = False
        if not isinstance(own.state, AtTheTable):
            own.change_state(Left())
            if has_cards:
                own.change_state(AskedToJoin(watch=False))
            elif isinstance(state, AtTheTable | WaitingForTable):
                own.change_state(AskedToJoin(state.watch))
