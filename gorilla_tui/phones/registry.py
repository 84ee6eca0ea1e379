"""All the phones of one laptop. They are at its table when it is, and leave when it does."""

from collections.abc import Callable
from hashlib import sha256

from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles
from gorilla_tui.phones.page_requests import (
    BackToStart,
    ChooseLanguage,
    EnterAs,
    RequestEnvelope,
    RequestSender,
    UseControl,
)
from gorilla_tui.phones.phone import Phone, Tab, UnfinishedSeat
from gorilla_tui.phones.phone_state import (
    AskedToJoin,
    AtTheTable,
    ClaimedSeat,
    ClaimingSeat,
    Left,
    NotJoined,
    OnStartScreen,
    PlayingAlone,
    Practising,
    TakenFromTable,
    WaitingForTable,
    Watching,
)
from gorilla_tui.state.phones import ClaimAnswer, PhoneAtTable, PhonesStatus, takes_phones
from gorilla_tui.state.player import AgeQuestion
from gorilla_tui.storage.settings import Person
from gorilla_tui.storage.standings import Totals
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _, first_known_language, in_language
from net.api.scene import Scene
from net.model.faces import FACES
from net.model.member import Presence
from net.model.names import clean
from net.model.table import Phase
from net.peer.alone import OfflineIO
from net.wire.peer_io import Timers

MAX_PHONES = 12  # How many phones one laptop can have at its table at once.
INVITATION = 15.0  # seconds for which someone who plays alone is shown that a table has opened
_NO_ROOM = N_("This laptop has all the phones it can take. Try another's code.")


class PhoneRegistry:
    """`attended` means that someone is at the laptop, and can answer a claim."""

    def __init__(
        self,
        add_phone: AddPhone,
        store: PhoneFiles,
        io: OfflineIO,
        tell: Callable[[PhonesStatus], None],
        attended: bool,
        standings: Callable[[], Totals] = Totals,
    ) -> None:
        self.url, self.standings = "", standings
        self._add_phone, self._store, self._now, self._tell = add_phone, store, io.now, tell
        self._attended, self._timers = attended, Timers(io)
        self._phones = BrowserPlayers(store, io, self._changed)
        self._scene, self._told = Scene(), PhonesStatus()

    @property
    def is_open(self) -> bool:
        return takes_phones(self._scene)

    @property
    def claimable(self) -> dict[str, Phone]:
        """By the name on its seat, each absent player whom another browser may say that it is."""
        absent = (phone for phone in self._phones if self._attended and not phone.awake)
        return {name: phone for phone in absent if (name := self._seat_name(phone))}

    def known_to(self, phone: Phone) -> list[Phone]:
        """Whoever has played under a name in the browser that shows this one, the latest first."""
        keys = (key for key, shown in self._phones.shown.items() if shown is phone)
        return [each for key in keys for each in self._phones.of(key) if each.player.name]

    def name_of(self, phone: Phone) -> str:
        return self._seat_name(phone) or phone.name

    def claimed_by(self, phone: Phone) -> str | None:
        if isinstance(state := phone.state, ClaimingSeat):
            seats = self.claimable.items()
            return next((n for n, p in seats if p.id == state.seat), None)
        return None

    def follow(self, item: Scene | ClaimAnswer) -> None:
        """What the laptop shows, or what someone at it answers."""
        match item:
            case Scene():
                self._call_over(self._scene, item)
                self._scene = item
            case ClaimAnswer(name, agreed):
                self._answer(name, agreed)
        self._changed()

    def open(
        self, sender: RequestSender, language: str, animated: bool, wake: Callable[[], object]
    ) -> Tab:
        phone = self._phones.shown_in(_key(sender))
        phone.show_in(tab := Tab(sender.tab, phone, language, animated, wake))
        return tab

    def shut(self, tab: Tab) -> None:
        if not tab.replaced:
            tab.phone.show_in(None)

    def handle(self, envelope: RequestEnvelope) -> bool:
        """Returns False unless it comes from the tab that shows that phone now."""
        phone = self._phones.shown.get(key := _key(envelope))
        if phone is None or phone.tab is None or phone.tab.id != envelope.tab:
            return False
        if envelope.number is not None:
            if envelope.number <= phone.tab.last_handled:
                return True
            phone.tab.last_handled = envelope.number
        match request := envelope.request:
            case EnterAs(watch=True, who=str()) if isinstance(phone.state, WaitingForTable):
                phone.change_state(Left())  # It was greeted while it waited for a table.
                self._enter(key, request)
            case EnterAs():
                if isinstance(
                    phone.state, OnStartScreen | ClaimingSeat
                ):  # and not a double tap's second
                    self._enter(key, request)
            case ChooseLanguage(language):
                phone.language_on_start_screen = (
                    first_known_language([language]) if language else ""
                )
                self._changed()
            case BackToStart(anew):
                phone.change_state(Left(anew=anew))
            case _:
                phone.handle(request)
        return True

    def warn(self, text: str) -> None:
        self._tell(self._told._replace(warning=text))

    def close(self) -> None:
        """The table's peers stay, and stop with the laptop."""
        self._timers.stop()
        for phone in self._phones:
            phone.close()

    # The door

    def _enter(self, key: str, request: EnterAs) -> None:
        shown, name = self._phones.shown[key], clean(request.name)
        sits = not (request.watch or request.then)
        # Nobody is asked before a browser gets its own cards back, so that takes the very name.
        own = self._phones.of(key)
        named = (p for p in own if name and name in (p.player.name, self.name_of(p)))
        meant = next((p for p in own if p.id == request.who) if request.who else named, None)
        others = [p for p in self.claimable.values() if p not in own]
        absent = self._called(name, others) if sits and not (meant or request.anew) else None
        if sits and not (name or meant or request.face):
            _send_back(shown, N_("Type your name, in letters."), anew=True)
        elif absent and absent.id:
            shown.change_state(ClaimedSeat(absent.id))
        elif not (request.then or self._has_room_for(meant)):
            _send_back(shown, _NO_ROOM)
        else:
            if request.watch and (meant.cards if meant else not name):  # A watcher gets no hand.
                meant, name = next((p for p in own if not (p.name or p.cards)), None), ""
            phone = meant or self._newcomer(key, name, request)
            self._phones.vouch_for(key, phone)
            self._phones.hand_over(key, phone)
            phone.change_state(Left() if request.then else AskedToJoin(request.watch))
            if request.then:
                phone.handle(UseControl(request.then))

    def _newcomer(self, key: str, name: str, request: EnterAs) -> Phone:
        """With no name they get an animal's, and play alone as a young child until they say."""
        face, typed = request.face if request.face in FACES else None, bool(name)
        if not (typed or request.watch):
            taken = [phone.player.face for phone in self._phones.of(key)]
            face = face or min(FACES, key=taken.count)
            with in_language(self._phones.shown[key].language):
                name = words.animal_name(face)
        person = Person(name=name, face=face, child=bool(request.then) and not typed)
        phone = self._phones.add(key, person)
        if not request.watch:
            phone.player.age_question = AgeQuestion.FIRST if face else AgeQuestion.BESIDE
            phone.player.change()  # so that the question is stored
        return phone

    def _called(self, name: str, phones: list[Phone]) -> Phone | None:
        """The one of exactly that name, else one whose name differs only in case."""
        alike = [p for p in phones if self.name_of(p).casefold() == name.casefold()]
        return min(alike, key=lambda phone: self.name_of(phone) != name, default=None)

    def _claims(self) -> dict[str, str]:
        """The key of the browser that asks for each seat. One that is awake comes first."""
        by_rank = sorted(self._phones.shown.items(), key=lambda item: item[1].awake)
        return {name: key for key, phone in by_rank if (name := self.claimed_by(phone))}

    def _answer(self, name: str, agreed: bool) -> None:
        if (key := self._claims().get(name)) is None:
            return
        if agreed:
            self._phones.hand_over(key, phone := self.claimable[name])
            phone.change_state(AskedToJoin(watch=False))
        else:
            _send_back(
                self._phones.shown[key],
                N_("They said no at the laptop. Choose another name."),
                anew=True,
            )

    # The table

    def _call_over(self, before: Scene, scene: Scene) -> None:
        """Invite those who play by themselves, when a table opens or is about to deal."""
        table, last = scene.table, before.table if takes_phones(before) else None
        if table is None or table.phase is Phase.PLAYING or not takes_phones(scene):
            return
        if last is None or (table.deal_at and not last.deal_at):
            for phone in self._phones:
                if isinstance(phone.state, Practising | PlayingAlone):
                    phone.player.invited_until = self._now() + INVITATION

    def _changed(self) -> None:
        self._timers.ensure("settle", 0, self._settle)

    def _settle(self) -> None:
        """Runs once after any number of changes."""
        table, claims = self._scene.table, self._claims()
        for phone in self._phones:
            self._move(phone)
        for key, phone in [*self._phones.shown.items()]:
            is_heard = phone.tab or (key in claims.values() and not phone.long_asleep)
            if isinstance(phone.state, ClaimingSeat) and not (is_heard and self.claimed_by(phone)):
                phone.change_state(Left())
            if not (phone.saved or is_heard):
                del self._phones.shown[key]
            if phone.tab:
                phone.tab.redraw()
        here = [phone for phone in self._phones if isinstance(phone.state, AtTheTable)]
        if table and here:
            self._store.contents.table = table.origin
        self._store.write()
        self._invite(here, next(iter(claims), None))

    def _invite(self, here: list[Phone], claim: str | None) -> None:
        at_table = tuple(
            PhoneAtTable(p.name, not p.awake, isinstance(p.state, Watching))
            for p in here
            if p.table.me
        )
        apart = (
            p
            for p in self._phones
            if isinstance(p.state, Practising | PlayingAlone | WaitingForTable)
        )
        not_at_table = tuple(phone.player.shown_name for phone in apart if phone.awake)
        phones_status = PhonesStatus(self.url, at_table, claim, not_at_table=not_at_table)
        if phones_status != self._told:
            self._told = phones_status
            self._tell(phones_status)

    def _move(self, phone: Phone) -> None:
        """To the table, or away from it."""
        table, state, cards = self._scene.table, phone.state, self._cards(phone)
        phone.player.may_sit_down = self.is_open and isinstance(state, NotJoined)
        if table and phone.cards and not cards:
            phone.forget_won_games(table)
        # A sleeping phone with cards is seated too, so that the table knows that it only sleeps.
        is_due = isinstance(state, WaitingForTable) and (phone.awake or cards is not None)
        if isinstance(state, AtTheTable):
            if not self.is_open or (state.watch and phone.long_asleep):
                phone.change_state(TakenFromTable())
        elif self.is_open and phone.saved and is_due:
            if self._has_room_for(phone):
                phone.join(self._add_phone, self._store.saves(phone.saved))
            else:
                _send_back(phone, _NO_ROOM)

    def _has_room_for(self, comer: Phone | None) -> bool:
        """A place is kept for everyone who has cards in the game, even if they have left."""
        placed = [p for p in self._phones if isinstance(p.state, AtTheTable) or self._cards(p)]
        return comer in placed or len(placed) < MAX_PHONES

    def _cards(self, phone: Phone) -> UnfinishedSeat | None:
        """The phone's seat in the game that is running at the laptop's table."""
        table = self._scene.table
        return phone.cards.get(table.commitment) if table else None

    def _seat_name(self, phone: Phone) -> str | None:
        if isinstance(phone.state, AtTheTable) and phone.table.seated:
            return phone.name
        if cards := self._cards(phone):
            me = (self._scene.table or cards.table).member(cards.me)
            return me.name if me and me.presence is not Presence.REMOVED else None
        return None


def _send_back(phone: Phone, why: str, anew: bool = False) -> None:
    with in_language(phone.language):
        phone.change_state(Left(_(why), anew))


def _key(sender: RequestSender) -> str:
    return sha256(sender.secret.encode()).hexdigest()
