"""All the phones of one laptop. They are at its table when it is, and leave when it does."""

from collections.abc import Callable
from hashlib import sha256

from gorilla_tui.phones.interfaces import Carry, PhoneFiles
from gorilla_tui.phones.life import (
    Claimed,
    Claiming,
    Entered,
    Left,
    Outside,
    Released,
    Waiting,
    Watching,
    WithPeer,
)
from gorilla_tui.phones.orders import Caller, Depart, Enter, Request
from gorilla_tui.phones.phone import Cards, Phone, Tab
from gorilla_tui.state.phones import Answer, Arrival, Invitation, takes_phones
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text.language import N_, _, speaking
from net.api.scene import Scene
from net.model.names import clean
from net.model.restoring import leads_to
from net.model.table import Presence, Table
from net.wire.world import Alarms, Clock

MAX_PHONES = 12  # at the table at once: each takes a port
REMEMBERED = 32
_NO_ROOM = N_("This laptop has all the phones it can take. Try another's code.")


class Registry:
    """`attended` means that someone is at the laptop, and can answer a claim."""

    def __init__(
        self,
        carry: Carry,
        store: PhoneFiles,
        clock: Clock,
        tell: Callable[[Invitation], None],
        attended: bool,
    ) -> None:
        self.url = ""
        self._carry, self._store, self._clock, self._tell = carry, store, clock, tell
        self._attended, self._alarms = attended, Alarms(clock)
        self._phones = [self._phone(saved) for saved in store.contents.phones]
        # By its browser's key, the one that each shows: whoever is at the table, else the latest.
        by_rank = sorted(self._phones, key=lambda phone: isinstance(phone.life, Waiting))
        self._shown = {p.saved.key: p for p in by_rank if p.saved and p.saved.key}
        self._scene, self._told = Scene(), Invitation()
        self._sought: Table | None = None  # the saved table that the laptop has set off for
        self._joined: set[Phone] = set()  # since the laptop was last at home

    @property
    def is_open(self) -> bool:
        return takes_phones(self._scene)

    @property
    def claimable(self) -> dict[str, Phone]:
        """By the name on its seat, each absent player whom another browser may say that it is."""
        absent = (phone for phone in self._phones if self._attended and not phone.awake)
        return {name: phone for phone in absent if (name := self._seat_name(phone))}

    def name_of(self, phone: Phone) -> str:
        return self._seat_name(phone) or phone.name

    def claimed_by(self, phone: Phone) -> str | None:
        if isinstance(life := phone.life, Claiming):
            seats = self.claimable.items()
            return next((n for n, p in seats if p.saved and p.saved.folder == life.seat), None)
        return None

    def follow(self, item: Scene | Answer) -> None:
        """What the laptop shows, or what someone at it answers."""
        match item:
            case Scene(back_to=back_to):
                self._scene, self._sought = item, back_to.table if back_to else self._sought
            case Answer(name, agreed):
                self._answer(name, agreed)
        self._changed()

    def open(
        self, caller: Caller, language: str, animated: bool, redraw: Callable[[], object]
    ) -> Tab:
        if (phone := self._shown.get(key := _key(caller))) is None:
            phone = self._shown[key] = self._phone(None)
        phone.show_in(tab := Tab(caller.tab, phone, language, animated, redraw))
        return tab

    def shut(self, tab: Tab) -> None:
        if not tab.replaced:
            tab.phone.show_in(None)

    def obey(self, request: Request) -> bool:
        """Returns False unless it comes from the tab that shows that phone now."""
        phone = self._shown.get(key := _key(request))
        if phone is None or phone.tab is None or phone.tab.id != request.tab:
            return False
        match order := request.order:
            case Enter():
                if isinstance(phone.life, Outside):
                    self._enter(key, order)
            case Depart():
                phone.live(Left())
            case _:
                phone.obey(order)
        return True

    def warn(self, text: str) -> None:
        self._tell(self._told._replace(trouble=text))

    def close(self) -> None:
        """The peers stay, and stop with the laptop."""
        self._alarms.stop()

    def _phone(self, saved: SavedPhone | None) -> Phone:
        return Phone(saved, self._store.games(saved) if saved else (), self._clock, self._changed)

    # The door

    def _enter(self, key: str, order: Enter) -> None:
        shown, name = self._shown[key], clean(order.name)
        own = [phone for phone in self._phones if phone.saved and phone.saved.key == key]
        others = [] if order.anew else [p for p in self.claimable.values() if p not in own]
        # Nobody is asked before a browser gets its own cards back, so that takes the very name.
        known = [phone for phone in own if self.name_of(phone) == name] + others
        meant = None if order.watch else self._called(name, known)
        if not (name or order.watch):
            _send_back(shown, N_("Type your name, in letters."))
        elif meant and meant.saved and meant not in own:
            shown.live(Claimed(meant.saved.folder))
        elif not self._has_room_for(meant):
            _send_back(shown, _NO_ROOM)
        else:
            phone = meant if meant and meant.cards else self._named(name, key, own)
            self._hand_over(key, phone, order.watch)

    def _called(self, name: str, phones: list[Phone]) -> Phone | None:
        """The one of exactly that name, else one whose name differs only in case."""
        alike = [p for p in phones if self.name_of(p).casefold() == name.casefold()]
        return min(alike, key=lambda phone: self.name_of(phone) != name, default=None)

    def _named(self, name: str, key: str, own: list[Phone]) -> Phone:
        """A player for that browser who holds no cards, so that nobody is shown another's."""
        free = sorted((phone for phone in own if not phone.cards), key=lambda p: p.name != name)
        if not free:
            self._forget_the_oldest()
            self._phones.append(self._phone(saved := self._store.add(key)))
            free = self._phones[-1:]
            for earlier in (phone.saved for phone in own if phone.saved):
                for table in self._store.saves(earlier).tables.all()[:1]:
                    self._store.saves(saved).tables.keep(table)  # so that a lock knows it
        assert free[0].saved
        free[0].saved.name = name
        return free[0]

    def _forget_the_oldest(self) -> None:
        for phone in self._phones if len(self._phones) >= REMEMBERED else ():
            is_idle = not (phone.tab or isinstance(phone.life, WithPeer))
            if is_idle and phone.saved and self._store.forget(phone.saved):
                self._phones.remove(phone)
                self._shown = {key: p for key, p in self._shown.items() if p is not phone}
                return

    def _hand_over(self, key: str, phone: Phone, watch: bool) -> None:
        """From now on that browser shows this player, and no other browser does."""
        before = self._shown[key]
        if before is not phone:
            tab = before.tab
            before.live(Left())
            before.show_in(None)
            self._shown = {k: p for k, p in self._shown.items() if p is not phone} | {key: phone}
            phone.show_in(tab)
        assert phone.saved
        phone.saved.key = key
        phone.live(Entered(watch))

    def _claims(self) -> dict[str, str]:
        """The key of the browser that asks for each seat. One that is awake comes first."""
        by_rank = sorted(self._shown.items(), key=lambda item: item[1].awake)
        return {name: key for key, phone in by_rank if (name := self.claimed_by(phone))}

    def _answer(self, name: str, agreed: bool) -> None:
        if (key := self._claims().get(name)) is None:
            return
        if agreed:
            self._hand_over(key, self.claimable[name], watch=False)
        else:
            _send_back(self._shown[key], N_("They said no at the laptop. Choose another name."))

    # The table

    def _changed(self) -> None:
        self._alarms.ensure("settle", 0, self._settle)

    def _settle(self) -> None:
        """Runs once after any number of changes."""
        table, claims = self._scene.table, self._claims()
        for phone in self._phones:
            self._move(phone)
        self._sought = self._sought if self._scene.back_to else None
        for key, phone in [*self._shown.items()]:
            is_heard = phone.tab or (key in claims.values() and not phone.long_asleep)
            if isinstance(phone.life, Claiming) and not (is_heard and self.claimed_by(phone)):
                phone.live(Left())
            if not (phone.saved or is_heard):
                del self._shown[key]
            if phone.tab:
                phone.tab.redraw()
        here = [phone for phone in self._phones if isinstance(phone.life, WithPeer)]
        if table and here:
            self._store.contents.table = table.origin
        self._store.write()
        self._invite(here, next(iter(claims), None))

    def _invite(self, here: list[Phone], claim: str | None) -> None:
        arrivals = tuple(
            Arrival(p.name, not p.awake, isinstance(p.life, Watching)) for p in here if p.table.me
        )
        # Only home needs these, and they change with every move of a seat's link.
        games = () if self.is_open else [c.table for p in self._phones for c in p.cards.values()]
        invitation = Invitation(self.url, arrivals, claim, tuple(games))
        if invitation != self._told:
            self._told = invitation
            self._tell(invitation)

    def _move(self, phone: Phone) -> None:
        """To the table, or away from it."""
        table, life, cards = self._scene.table, phone.life, self._cards(phone)
        phone.may_move_laptop = table is None or table.seat_of(self._scene.me) is None
        if table and phone.cards and not cards:
            phone.forget_won_games(table)
        if not self.is_open:
            self._joined.discard(phone)
        if isinstance(life, WithPeer):
            if not self.is_open or (life.watch and phone.long_asleep):
                phone.live(Released())
        elif self.is_open and phone.saved and self._is_due(phone, cards):
            if self._has_room_for(phone):
                self._joined.add(phone)
                phone.join(self._carry, self._store.saves(phone.saved), cards)
            else:
                _send_back(phone, _NO_ROOM)

    def _is_due(self, phone: Phone, cards: Cards | None) -> bool:
        if isinstance(phone.life, Waiting):
            return phone.awake or cards is not None
        # Even one that has left goes back to its game once, since it may hold this laptop's vote.
        return cards is not None and phone not in self._joined

    def _has_room_for(self, comer: Phone | None) -> bool:
        """A place is kept for everyone who has cards in the game, even if they have left."""
        placed = [p for p in self._phones if isinstance(p.life, WithPeer) or self._cards(p)]
        return comer in placed or len(placed) < MAX_PHONES

    def _cards(self, phone: Phone) -> Cards | None:
        """Its seat in the game that the laptop is at, or is going back to."""
        table, sought = self._scene.table, self._sought
        if table and table.commitment in phone.cards:
            return phone.cards[table.commitment]
        ahead = (c for c in phone.cards.values() if sought and leads_to(sought, c.table))
        return max(ahead, key=lambda cards: cards.table.games, default=None)

    def _seat_name(self, phone: Phone) -> str | None:
        if phone.table.seated:
            return phone.name
        if cards := self._cards(phone):
            me = (self._scene.table or cards.table).member(cards.me)
            return me.name if me and me.presence is not Presence.REMOVED else None
        return None


def _send_back(phone: Phone, why: str) -> None:
    with speaking(phone.language):
        phone.live(Left(_(why)))


def _key(caller: Caller) -> str:
    return sha256(caller.secret.encode()).hexdigest()
