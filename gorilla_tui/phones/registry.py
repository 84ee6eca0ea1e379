"""All the phones of one laptop. They are at its table when it is, and leave when it does."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from hashlib import sha256

from gorilla_tui.phones.orders import Caller, Depart, Enter, Request
from gorilla_tui.phones.phone import Carry, Phone, Tab
from gorilla_tui.phones.wake_lock import WakeLock
from gorilla_tui.state.phones import Answer, Arrival, Invitation, Invite, running_game, takes_phones
from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone, SavedPhones
from gorilla_tui.text.language import _, speaking
from net.api.scene import Scene
from net.model.names import clean
from net.wire.clock import now

MAX_PHONES = 12  # at the table at once: each takes a port
REMEMBERED = 32
WATCHER_GONE = 60.0  # seconds asleep, after which a screen that only watches is let go


class Registry:
    def __init__(
        self, carry: Carry, store: PhoneStore, tell: Callable[[Invitation], None], attended: bool
    ) -> None:
        self.url = ""
        self._attended = attended  # someone is at the laptop, and can answer a claim
        self._carry, self._store, self._tell = carry, store, tell
        self._phones = {e.key: Phone(e.key, e, self._changed) for e in store.contents.phones}
        self._scene, self._resuming, self._closed = Scene(), False, False
        self._told, self._written = Invitation(), SavedPhones()
        self._review: asyncio.Handle | None = None
        self._later: asyncio.TimerHandle | None = None
        self._disk, self._wake_lock = ThreadPoolExecutor(1), WakeLock()

    @property
    def is_open(self) -> bool:
        return takes_phones(self._scene)

    @property
    def _only_watches(self) -> bool:
        table = self._scene.table
        return table is None or table.seat_of(self._scene.me) is None

    @property
    def sleepers(self) -> list[Phone]:
        """Those whose seat a browser with no secret may ask for."""
        phones = self._phones.values() if self._attended else ()
        return [phone for phone in phones if phone.table.seated and not phone.awake]

    def follow(self, item: Scene | Invite | Answer) -> None:
        """What the laptop shows, or what someone at it asks."""
        match item:
            case Scene():
                was_open, self._scene = self.is_open, item
                self._resuming &= self.is_open or not was_open
            case Invite(resume):
                self._resuming |= resume and bool(self._store.contents.unfinished)
            case Answer(claim, agreed):
                self._settle_claim(claim, agreed)
        self._changed()

    def open(self, caller: Caller, language: str, animated: bool) -> Tab:
        key = _key(caller)
        phone = self._phones.setdefault(key, Phone(key, None, self._changed))
        phone.show_in(tab := Tab(caller.tab, phone, language, animated))
        return tab

    def shut(self, tab: Tab) -> None:
        if not tab.replaced:
            tab.phone.show_in(None)
            if tab.phone.saved is None:
                del self._phones[tab.phone.key]

    def obey(self, request: Request) -> bool:
        """Returns False unless it comes from the tab that shows that phone now."""
        phone = self._phones.get(_key(request))
        if phone is None or phone.tab is None or phone.tab.id != request.tab:
            return False
        match order := request.order:
            case Enter():
                with speaking(phone.tab.language):
                    self._enter(phone, order)
                self._changed()
            case Depart():
                phone.claims = None
                if phone.saved:
                    phone.saved.left = True
                self._changed()
            case _:
                phone.obey(order)
        return True

    def warn(self, text: str) -> None:
        self._tell(self._told._replace(trouble=text))

    def close(self) -> None:
        """The peers stay, and stop with the laptop."""
        self._closed = True
        self._wake_lock.hold(False)
        self._disk.shutdown()

    def _enter(self, phone: Phone, order: Enter) -> None:
        if phone.saved and not phone.saved.left:
            return
        name = clean(order.name)
        phone.why_home, phone.claims = "", None
        namesakes = [p for p in self.sleepers if p.name.casefold() == name.casefold()]
        staying = sum(bool(p.peer or self._is_due(p)) for p in self._phones.values())
        if not (name or order.watch):
            phone.why_home = _("Type your name, in letters.")
        elif namesakes and not (order.anew or order.watch):
            phone.claims = namesakes[0]
        elif staying >= MAX_PHONES:
            phone.why_home = _("This laptop has all the phones it can take. Try another's code.")
        else:
            saved = phone.saved = phone.saved or self._remember(phone.key)
            saved.name, saved.watching, saved.left = name, order.watch, False

    def _remember(self, key: str) -> SavedPhone:
        known = self._store.contents.phones
        idle = [e for e in known if not (self._phones[e.key].tab or self._phones[e.key].peer)]
        if idle and len(known) >= REMEMBERED:
            self._store.forget(oldest := min(idle, key=lambda saved: saved.game is not None))
            del self._phones[oldest.key]
        known.append(SavedPhone(key=key))
        return known[-1]

    def _settle_claim(self, name: str, agreed: bool) -> None:
        claimant = next(
            (p for p in self._phones.values() if p.claims and p.claims.name == name), None
        )
        if claimant is None or (tab := claimant.tab) is None:
            return
        seat, claimant.claims = claimant.claims, None
        if not (agreed and seat and seat.saved):
            with speaking(tab.language):
                claimant.why_home = _("They said no at the laptop. Choose another name.")
            return
        if claimant.saved:
            self._store.forget(claimant.saved)
        del self._phones[seat.key]
        seat.key = seat.saved.key = claimant.key
        self._phones[seat.key] = seat
        seat.show_in(tab)

    def _changed(self) -> None:
        self._review = self._review or asyncio.get_running_loop().call_soon(self._settle)

    def _settle(self) -> None:
        """Runs once after any number of changes."""
        self._review = None
        if self._closed:
            return
        for phone in self._phones.values():
            self._move(phone)
            if phone.claims and phone.claims not in self.sleepers:
                phone.claims = None
            if phone.tab:
                phone.tab.changed.set()
        carried = [phone for phone in self._phones.values() if phone.peer]
        self._wake_lock.hold(bool(carried))
        if self._later:
            self._later.cancel()
        if not all(phone.awake for phone in carried):
            self._later = asyncio.get_running_loop().call_later(WATCHER_GONE, self._changed)
        self._write()
        arrivals = tuple(
            Arrival(p.name, not p.awake, not p.table.wants_seat) for p in carried if p.table.me
        )
        claim = next((p.claims.name for p in self._phones.values() if p.claims and p.tab), None)
        invitation = Invitation(self.url, arrivals, claim, self._store.contents.unfinished)
        if invitation != self._told:
            self._told = invitation
            self._tell(invitation)

    def _move(self, phone: Phone) -> None:
        """To the table, or away from it."""
        if (saved := phone.saved) is None:
            return
        phone.may_move_laptop = self._only_watches
        gone = saved.watching and now() - (phone.asleep_since or now()) >= WATCHER_GONE
        # After a restart, even one that had left goes back first: it may hold this laptop's vote.
        recalled = self._has_cards(saved) and not phone.has_joined
        if self.is_open and phone.peer is None and (recalled or self._is_due(phone)):
            phone.join(self._carry, self._store.saves(saved), self._has_cards(saved))
        if saved.left or gone or not self.is_open:
            phone.leave()

    def _is_due(self, phone: Phone) -> bool:
        saved = phone.saved
        return bool(saved and not saved.left and (phone.awake or self._has_cards(saved)))

    def _has_cards(self, saved: SavedPhone) -> bool:
        resumed = self._resuming and self._scene.table is None
        game = self._store.contents.watched if resumed else running_game(self._scene)
        return game is not None and game == saved.game

    def _write(self) -> None:
        contents = self._store.contents
        if (game := running_game(self._scene)) in contents.games:
            watched = game if self._only_watches else None
            if watched != contents.watched:
                contents.watched, contents.saved_at = watched, time.time()
        if contents != self._written:
            self._disk.submit(self._store.write, self._store.encoded())
            self._written = deepcopy(contents)


def _key(caller: Caller) -> str:
    return sha256(caller.secret.encode()).hexdigest()
