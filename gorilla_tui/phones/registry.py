"""Decides who enters in each browser, and when each phone joins or leaves the laptop's table."""

from collections.abc import Callable
from hashlib import sha256

from gorilla_tui.phones.browser_players import BrowserPlayers
from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles
from gorilla_tui.phones.page_requests import (
    BackToStart,
    ChooseLanguage,
    ChoosePlayer,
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
from gorilla_tui.storage.standings import StandingsTotals
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _, first_known_language, in_language
from net.api.scene import Scene
from net.model.faces import FACES
from net.model.member import Presence
from net.model.names import clean
from net.model.table import Phase
from net.peer.game_alone import OfflineIO
from net.wire.peer_io import Timers

MAX_PHONES = 12  # How many phones one laptop can have at its table at once.
INVITATION = 15.0  # Seconds for which a phone that plays alone shows an invitation to the table.
_NO_ROOM = N_("This laptop has all the phones it can take. Try another's code.")


class PhoneRegistry:
    """All the phones of one laptop, and the only place that decides which are at its table.

    Phones are at the table while the laptop is, and leave when it does. The web server passes each
    page's requests here. `attended` means that a person is at the laptop, and can answer a claim.
    """

    def __init__(
        self,
        add_phone: AddPhone,
        store: PhoneFiles,
        io: OfflineIO,
        tell: Callable[[PhonesStatus], None],
        attended: bool,
        standings: Callable[[], StandingsTotals] = StandingsTotals,
    ) -> None:
        self.url, self.standings = "", standings
        self._add_phone, self._store, self._now, self._tell = add_phone, store, io.now, tell
        self._attended, self._timers = attended, Timers(io)
        self._phones = BrowserPlayers(store, io, self._changed)
        self._scene, self._status = Scene(), PhonesStatus()

    @property
    def is_open(self) -> bool:
        """Whether phones can join the laptop's table now."""
        return takes_phones(self._scene)

    @property
    def claimable(self) -> dict[str, Phone]:
        """The absent players whose seats another browser may claim, by the name on each seat."""
        absent = (phone for phone in self._phones if self._attended and not phone.awake)
        return {name: phone for phone in absent if (name := self._seat_name(phone))}

    def known_to(self, phone: Phone) -> list[Phone]:
        """The named players of the browser that shows `phone`, the most recent first."""
        keys = (key for key, shown in self._phones.shown.items() if shown is phone)
        return [each for key in keys for each in self._phones.players_of(key) if each.player.name]

    def name_of(self, phone: Phone) -> str:
        return self._seat_name(phone) or phone.name

    def claimed_by(self, phone: Phone) -> str | None:
        """The name on the seat that this phone is claiming, if that seat can still be claimed."""
        if isinstance(state := phone.state, ClaimingSeat):
            names = (name for name, owner in self.claimable.items() if owner.id == state.seat)
            return next(names, None)
        return None

    def follow(self, item: Scene | ClaimAnswer) -> None:
        """Take in the laptop's new scene, or the answer that its player has given to a claim."""
        match item:
            case Scene():
                self._invite_to_table(self._scene, item)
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
                self._enter(key, request)
            case ChoosePlayer():
                # In any other state the player has already entered, as after a double tap.
                if isinstance(phone.state, OnStartScreen | ClaimingSeat):
                    self._enter(key, request)
            case ChooseLanguage(tag):
                phone.language_on_start_screen = first_known_language([tag]) if tag else ""
                self._changed()
            case BackToStart(anew):
                phone.change_state(Left(anew=anew))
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

    # Entering from the start screen.

    def _enter(self, key: str, request: ChoosePlayer) -> None:
        """Work out which player the request means, and show that player in this browser.

        That is one of the browser's own players, or a new player. The name of another browser's
        absent player starts a claim instead.
        """
        shown, name = self._phones.shown[key], clean(request.name)
        sits = not (request.watch or request.then)
        # A browser gets its own player's hand back without anyone being asked, so the name must
        # match exactly.
        own = self._phones.players_of(key)
        named = (p for p in own if name and name in (p.player.name, self.name_of(p)))
        meant = next((p for p in own if p.id == request.who) if request.who else named, None)
        others = [p for p in self.claimable.values() if p not in own]
        absent = self._find_by_name(name, others) if sits and not (meant or request.anew) else None
        if sits and not (name or meant or request.face):
            _send_back(shown, N_("Type your name, in letters."), anew=True)
        elif absent and absent.id:
            shown.change_state(ClaimedSeat(absent.id))
        elif not (request.then or self._has_room_for(meant)):
            _send_back(shown, _NO_ROOM)
        else:
            # A spectator must not be shown a hand. So someone who has an unfinished game, or gave
            # no name, watches as the browser's nameless player.
            if request.watch and (meant.cards if meant else not name):
                meant, name = next((p for p in own if not (p.name or p.cards)), None), ""
            phone = meant or self._add_player(key, name, request)
            self._phones.share_last_table(key, phone)
            self._phones.switch_to(key, phone)
            phone.change_state(Left() if request.then else AskedToJoin(request.watch))
            if request.then:
                phone.handle(UseControl(request.then))

    def _add_player(self, key: str, name: str, request: ChoosePlayer) -> Phone:
        """Add a new player to this browser.

        A player who typed no name is named after their animal. If they go straight to playing
        alone, they count as a young child until they answer the question about their age.
        """
        face, typed = request.face if request.face in FACES else None, bool(name)
        if not (typed or request.watch):
            taken = [phone.player.face for phone in self._phones.players_of(key)]
            face = face or min(FACES, key=taken.count)
            with in_language(self._phones.shown[key].language):
                name = words.animal_name(face)
        person = Person(name=name, face=face, child=bool(request.then) and not typed)
        phone = self._phones.add(key, person)
        if not request.watch:
            phone.player.age_question = AgeQuestion.FIRST if face else AgeQuestion.BESIDE
            phone.player.change()  # This saves the fact that the question is still open.
        return phone

    def _find_by_name(self, name: str, phones: list[Phone]) -> Phone | None:
        """The phone with exactly that name, or else one whose name differs only in case."""
        alike = [p for p in phones if self.name_of(p).casefold() == name.casefold()]
        return min(alike, key=lambda phone: self.name_of(phone) != name, default=None)

    def _claims(self) -> dict[str, str]:
        """For each claimed seat's name, the key of a browser that claims it. Awake browsers win."""
        ranked = sorted(self._phones.shown.items(), key=lambda item: item[1].awake)
        return {name: key for key, phone in ranked if (name := self.claimed_by(phone))}

    def _answer(self, name: str, agreed: bool) -> None:
        if (key := self._claims().get(name)) is None:
            return
        if agreed:
            self._phones.switch_to(key, phone := self.claimable[name])
            phone.change_state(AskedToJoin(watch=False))
        else:
            why = N_("They said no at the laptop. Choose another name.")
            _send_back(self._phones.shown[key], why, anew=True)

    # Joining and leaving the laptop's table.

    def _invite_to_table(self, before: Scene, scene: Scene) -> None:
        """Invite the phones that play alone or practise, when a table opens or is about to deal."""
        table, last = scene.table, before.table if takes_phones(before) else None
        if table is None or table.phase is Phase.PLAYING or not takes_phones(scene):
            return
        if last is None or (table.deal_at and not last.deal_at):
            for phone in self._phones:
                if isinstance(phone.state, Practising | PlayingAlone):
                    phone.player.invited_until = self._now() + INVITATION

    def _changed(self) -> None:
        self._timers.ensure("update", 0, self._update)

    def _update(self) -> None:
        """Move the phones, redraw their pages and save.

        This runs once after any number of changes.
        """
        table, claims = self._scene.table, self._claims()
        for phone in self._phones:
            self._join_or_leave_table(phone)
        for key, phone in [*self._phones.shown.items()]:
            # A claim outlasts its tab for a while, since the screen may turn off during the wait.
            is_in_use = phone.tab or (key in claims.values() and not phone.long_asleep)
            if isinstance(phone.state, ClaimingSeat) and not (is_in_use and self.claimed_by(phone)):
                phone.change_state(Left())
            if not (phone.saved or is_in_use):
                del self._phones.shown[key]
            if phone.tab:
                phone.tab.redraw()
        here = [phone for phone in self._phones if isinstance(phone.state, AtTheTable)]
        if table and here:
            self._store.contents.table = table.origin
        self._store.write()
        self._report_status(here, next(iter(claims), None))

    def _report_status(self, here: list[Phone], claim: str | None) -> None:
        """Tell the laptop's screen about its phones, if anything has changed."""
        at_table = tuple(
            PhoneAtTable(phone.name, not phone.awake, isinstance(phone.state, Watching))
            for phone in here
            if phone.table.me
        )
        elsewhere = Practising | PlayingAlone | WaitingForTable
        others = (phone for phone in self._phones if isinstance(phone.state, elsewhere))
        not_at_table = tuple(phone.player.shown_name for phone in others if phone.awake)
        status = PhonesStatus(self.url, at_table, claim, not_at_table=not_at_table)
        if status != self._status:
            self._status = status
            self._tell(status)

    def _join_or_leave_table(self, phone: Phone) -> None:
        """Connect a waiting phone to the laptop's table, or disconnect one that must leave it."""
        table, state, seat = self._scene.table, phone.state, self._seat_of(phone)
        phone.player.may_sit_down = self.is_open and isinstance(state, NotJoined)
        if table and phone.cards and not seat:
            phone.forget_ended_games(table)
        # A sleeping phone joins too if it has a seat in the game, so that the table shows its
        # player as asleep, and not as gone.
        is_due = isinstance(state, WaitingForTable) and (phone.awake or seat is not None)
        if isinstance(state, AtTheTable):
            if not self.is_open or (state.watch and phone.long_asleep):
                phone.change_state(TakenFromTable())
        elif self.is_open and phone.saved and is_due:
            if self._has_room_for(phone):
                phone.join(self._add_phone, self._store.saves(phone.saved))
            else:
                _send_back(phone, _NO_ROOM)

    def _has_room_for(self, newcomer: Phone | None) -> bool:
        """Whether one more phone may join.

        Any phone with a seat in the game counts, even if it left.
        """
        counted = [p for p in self._phones if isinstance(p.state, AtTheTable) or self._seat_of(p)]
        return newcomer in counted or len(counted) < MAX_PHONES

    def _seat_of(self, phone: Phone) -> UnfinishedSeat | None:
        """The phone's seat in the game that is running at the laptop's table."""
        table = self._scene.table
        return phone.cards.get(table.commitment) if table else None

    def _seat_name(self, phone: Phone) -> str | None:
        """The name on this phone's seat at the laptop's table, or None if it has no seat."""
        if isinstance(phone.state, AtTheTable) and phone.table.seated:
            return phone.name
        if seat := self._seat_of(phone):
            me = (self._scene.table or seat.table).member(seat.me)
            return me.name if me and me.presence is not Presence.REMOVED else None
        return None


def _send_back(phone: Phone, why: str, anew: bool = False) -> None:
    """Send a phone to the start screen, which shows `why` in the phone's own language."""
    with in_language(phone.language):
        phone.change_state(Left(_(why), anew))


def _key(sender: RequestSender) -> str:
    """The key that identifies a browser. Only this hash of the browser's secret is stored."""
    return sha256(sender.secret.encode()).hexdigest()
