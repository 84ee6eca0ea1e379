"""The only place that decides which of a laptop's phones are at its table."""

from collections.abc import Callable

from engine.rules import MAX_SEATS
from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import (
    AtTheTable,
    InOwnGame,
    OnStartScreen,
    Seated,
    Sentence,
    TakenFromTable,
    TurnedAway,
    WaitingForTable,
    Why,
)
from gorilla_tui.sound import Sound
from gorilla_tui.state.phones import takes_phones
from gorilla_tui.text.language import N_
from net.api.scene import Problem, ProblemKind, Scene
from net.model.member import Presence
from net.model.seating import headcount
from net.model.table import MAX_SPECTATORS, Phase

MAX_PHONES = 12  # How many phones one laptop can have at its table at once.
NO_ROOM = Sentence(N_("This laptop has all the phones it can take. Try another's code."))


class PhonesTable:
    """Takes phones to the laptop's table while the laptop is there, and away when it leaves."""

    def __init__(
        self,
        phones: BrowserPlayers,
        add_phone: AddPhone,
        store: PhoneFiles,
        now: Callable[[], float],
    ) -> None:
        self.scene = Scene()  # The laptop's own scene.
        self._phones, self._add_phone, self._store, self._now = phones, add_phone, store, now

    @property
    def is_open(self) -> bool:
        """Whether phones can join the laptop's table now."""
        return takes_phones(self.scene)

    def follow(self, scene: Scene) -> None:
        self.scene = scene

    def invite(self, phone: Phone) -> None:
        """Decide whether the phone is offered Play together, and ring its bell if that is news.

        Nobody is offered a way out of their own game that would only let them watch.
        """
        table, player = self.scene.table, phone.player
        is_in_own_game, has_seat = isinstance(phone.state, InOwnGame), self._has_seat_for(phone)
        is_free = self.is_open and isinstance(phone.state, OnStartScreen)
        player.may_sit_down = has_seat if is_in_own_game else is_free
        is_dealing = bool(table and table.deal_at)
        if player.invitation.follow(has_seat, is_dealing, is_in_own_game, self._now()):
            phone.table.sounds.append(Sound.INVITATION)

    def _has_seat_for(self, phone: Phone) -> bool:
        """Whether the phone's player would get a seat, were they to join the table now."""
        table = self.scene.table
        if table is None or not (self.is_open and phone.awake and self.has_room_for(phone)):
            return False
        if table.phase is Phase.PLAYING:
            return self.seat_name(phone) is not None
        if isinstance(phone.state, Seated):
            return True
        ids = phone.player.person.ids
        was_here = any(member.person in ids for member in table.departed)
        return headcount(table) < MAX_SEATS and (was_here or not table.keeps_newcomers_out)

    def join_or_leave(self, phone: Phone) -> None:
        """Connect a waiting phone to the laptop's table, or disconnect one that must leave it."""
        table, state = self.scene.table, phone.state
        seat = phone.seat_at(table)
        if table and phone.cards and not seat:
            phone.forget_ended_games(table)
        # A sleeping phone joins too if it has a seat in the game, so that the table shows its
        # player as asleep, and not as gone.
        is_due = isinstance(state, WaitingForTable) and (phone.awake or seat is not None)
        if isinstance(state, AtTheTable):
            if not self.is_open or (state.watch and phone.long_asleep):
                phone.change_state(TakenFromTable())
        elif isinstance(state, WaitingForTable) and state.refused:
            if not self._is_still_so(state.refused, phone):
                phone.change_state(TurnedAway(None))
        elif self.is_open and phone.saved and is_due:
            if self.has_room_for(phone):
                phone.join(self._add_phone, self._store.saves(phone.saved))
            else:
                phone.change_state(TurnedAway(NO_ROOM))

    def _is_still_so(self, refused: Why, phone: Phone) -> bool:
        table = self.scene.table
        match refused:
            case _ if table is None or not self.is_open:
                return False
            case Problem(ProblemKind.LOCKED):
                return table.keeps_newcomers_out
            case Problem(ProblemKind.TABLE_FULL):
                return headcount(table) >= MAX_SEATS
            case Problem():
                return len(table.spectators) >= MAX_SPECTATORS
        return not self.has_room_for(phone)

    def has_room_for(self, newcomer: Phone | None) -> bool:
        """Whether one more phone may join. A phone with a seat counts, even if it has left."""
        table = self.scene.table
        counted = [p for p in self._phones if isinstance(p.state, AtTheTable) or p.seat_at(table)]
        return newcomer in counted or len(counted) < MAX_PHONES

    def seat_name(self, phone: Phone) -> str | None:
        """The name on this phone's seat at the laptop's table, or None if it has no seat."""
        if isinstance(phone.state, AtTheTable) and phone.table.seated:
            return phone.name
        if (table := self.scene.table) and (seat := phone.seat_at(table)):
            me = table.member(seat.me)
            return me.name if me and me.presence is not Presence.REMOVED else None
        return None
