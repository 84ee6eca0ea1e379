"""One browser, and the peer that the laptop runs for it."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gorilla_tui.phones.orders import Follow, GoOn, Probe, Saw, Slap
from gorilla_tui.state.phones import running_game
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.language import speaking
from gorilla_tui.text.troubles import explain
from net.api.intents import (
    GoOnWithout,
    Hop,
    Intent,
    JoinThem,
    Painted,
    Resume,
    SetAway,
    SetProfile,
    Sit,
    SlapKey,
)
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.model.actions import Action, SetFace, SetMatch, WantSeat
from net.peer.peer import Tell
from net.runtime.peer_handle import PeerHandle
from net.wire.clock import now
from net.wire.connection import SILENCE

Carry = Callable[[Store, Tell], PeerHandle]

# The laptop's own screen speaks of these.
_NOT_OURS = (
    Trouble.NO_DISCOVERY,
    Trouble.CANNOT_SEND,
    Trouble.WE_MUST_UPDATE,
    Trouble.THEY_MUST_UPDATE,
    Trouble.CRASHED,
)


class Tab:
    """One showing of the page, for as long as its stream lasts."""

    def __init__(self, id: str, phone: "Phone", language: str, animated: bool) -> None:
        self.id, self.phone, self.language, self.animated = id, phone, language, animated
        self.changed = asyncio.Event()
        self.probed: float | None = None  # when the probe that awaits an answer was sent

    @property
    def replaced(self) -> bool:
        return self.phone.tab is not self


class Phone:
    def __init__(self, key: str, saved: SavedPhone | None, changed: Callable[[], None]) -> None:
        self.key, self.saved = key, saved  # it has no saved until it has been at the table
        self.tab: Tab | None = None
        self.table = TableState()
        self.peer: PeerHandle | None = None
        self.asleep_since: float | None = now()
        self.claims: Phone | None = None  # the one that it says it is
        self.has_joined = False  # in this run of the app
        self.may_move_laptop = False  # to another table: only one that has no player of its own
        self.why_home = ""
        self._changed, self._language = changed, "en"
        self._silence: asyncio.TimerHandle | None = None
        self._stay = object()  # a released peer may still be telling of the last

    @property
    def awake(self) -> bool:
        return self.asleep_since is None

    @property
    def name(self) -> str:
        me = self.table.me
        return me.name if me else self.saved.name if self.saved else ""

    def show_in(self, tab: Tab | None) -> None:
        before, self.tab = self.tab, tab
        if before:
            before.changed.set()
        if tab:
            tab.phone, self._language = self, tab.language
            self.table.sounds.clear()
            self._heard()
        else:
            self._doze()
        self._changed()

    def join(self, carry: Carry, saves: Saves, name: str, resume: bool) -> None:
        """Go to the laptop's table: with `resume`, to our game there even if nobody hosts it."""
        assert self.saved
        loop, self._stay = asyncio.get_running_loop(), object()
        follow = partial(self._follow, self._stay)

        def tell(scene: Scene, news: tuple[News, ...]) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(follow, scene, news)

        first: Intent = (sit := Sit(spectate=self.saved.watching))
        for game in saves.unfinished() if resume else ():
            if game.log.opened.setup.commitment.hex() == self.saved.game:
                first = Resume(game.game, otherwise=sit)
                break
        self.peer, self.why_home, self.has_joined = carry(saves, tell), "", True
        for intent in (SetProfile(name), SetAway(not self.awake), first):
            self.peer.do(intent)

    def leave(self) -> None:
        if self.peer:
            self.peer.release()
        self.peer, self.table, self._stay = None, TableState(), object()

    def obey(self, order: GoOn | Follow | Saw | Slap | Probe | Action) -> None:
        match order:
            case Probe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.changed.set()
                self._heard()
                self._do(Hop(round_trip, now()))
            case Saw(race, at):
                self._do(Painted(race, at))
            case Slap(at, saw):
                if saw:
                    self.obey(saw)
                # The host checks a real slap's stamps. A jam must not outlast its second.
                self._do(SlapKey(at if saw else min(at, now())))
            case GoOn():
                self._do(GoOnWithout())
            case Follow():
                self._do(JoinThem())
            case Probe():
                pass
            case SetFace() | SetMatch() if not self._host_is_up_to_date():
                self._changed()
            case _:
                if isinstance(order, WantSeat) and self.saved:
                    self.saved.watching = not order.on
                self.table.forget_refusal()
                self._do(order)

    def _host_is_up_to_date(self) -> bool:
        with speaking(self._language):
            return self.table.host_is_up_to_date(now())

    def _do(self, intent: Intent) -> None:
        if self.peer:
            self.peer.do(intent)

    def _heard(self) -> None:
        if self._silence:
            self._silence.cancel()
        self._silence = asyncio.get_running_loop().call_later(SILENCE, self._doze)
        if not self.awake:
            self.asleep_since = None
            self._do(SetAway(False))
            self._changed()

    def _doze(self) -> None:
        if self.awake:
            self.asleep_since = now()
            self._do(SetAway(True))
            self._changed()

    def _follow(self, stay: object, scene: Scene, news: tuple[News, ...]) -> None:
        if stay is not self._stay or self.saved is None:
            return
        scene = scene if self.may_move_laptop else replace(scene, elsewhere=None)
        with speaking(self._language):
            self.table.follow(scene, news, now(), bool(self.tab and self.tab.animated))
            if not self.awake:
                self.table.sounds.clear()
            if scene.table:
                self.saved.game = running_game(scene) if self.table.seated else None
            for item in news:
                if isinstance(item, Troubled) and item.trouble not in _NOT_OURS:
                    self._report(item, self.saved)
        self._changed()

    def _report(self, troubled: Troubled, saved: SavedPhone) -> None:
        if not troubled.sent_home:
            self.table.announce(Troubled, explain(troubled), now())
            return
        self.leave()
        if troubled.trouble is not Trouble.UNREACHABLE:  # that one is worth another try
            self.why_home, saved.left, saved.game = explain(troubled), True, None
