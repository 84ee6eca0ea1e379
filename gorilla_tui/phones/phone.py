"""One browser, and the peer that the laptop runs for it."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gorilla_tui.phones.orders import Press, Probe, Saw, Slap
from gorilla_tui.state.controls import place_for, use
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.phones import running_game
from gorilla_tui.state.player import Player
from gorilla_tui.state.stage import stage_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import Person
from gorilla_tui.text.language import speaking
from gorilla_tui.text.troubles import explain
from net.api.intents import (
    Hop,
    Intent,
    Leave,
    Resume,
    SetAway,
    Sit,
)
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.model.actions import WantSeat
from net.peer.peer import Tell
from net.runtime.peer_handle import PeerHandle
from net.wire.clock import now
from net.wire.connection import SILENCE

Carry = Callable[[Store, Tell], PeerHandle]

# The laptop's own screen reports these, so a phone does not.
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
        self.key, self.saved = key, saved  # Nothing is saved until it has been at the table.
        self.tab: Tab | None = None
        self.player = Player(self._send, now, Person())
        self.peer: PeerHandle | None = None
        self.asleep_since: float | None = now()
        self.claims: Phone | None = None  # the sleeping phone whose seat it asks for
        self.has_joined = False  # in this run of the app
        self.may_move_laptop = False  # to another table, if the laptop has no seat itself
        self.why_home = ""
        self._changed, self._language = changed, "en"
        self._silence: asyncio.TimerHandle | None = None
        self._stay = (
            object()
        )  # Changes with each peer, so that a released one's scenes are dropped.

    @property
    def table(self) -> TableState:
        return self.player.table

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
            self.player.animated = tab.animated
            self.table.sounds.clear()  # They were for moves that this tab never showed.
            self._heard()
        else:
            self._doze()
        self._changed()

    def join(self, carry: Carry, saves: Saves, resume: bool) -> None:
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
        if self.saved.name != self.player.name:
            self.player.person, self.player.score = Person(name=self.saved.name), None
        self.player.introduce()
        self._do(SetAway(not self.awake))
        self._do(first)

    def leave(self) -> None:
        if self.peer:
            self.peer.release()
        self.peer, self._stay = None, object()
        self.player.follow(Scene(), ())

    def obey(self, order: Press | Saw | Slap | Probe) -> None:
        match order:
            case Probe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.changed.set()
                self._heard()
                self._do(Hop(round_trip, now()))
            case Saw(race, at):
                self.player.saw_gorilla(race, at)
            case Slap(at, Saw() as saw):  # The host checks the stamps of a real slap.
                self.obey(saw)
                self.player.slap(at)
            case Slap(at):
                # Cap the stamp at now, or a fast clock would lengthen the one-second jam.
                self.player.slap(min(at, now()))
            case Press():
                with speaking(self._language):
                    self._press(order)
                self._changed()

    def _press(self, order: Press) -> None:
        """A tap is dropped if its control has gone or changed since the page showed it."""
        stage = stage_of(self.table, Moment(now()), self.player.animated)
        control, view = place_for(stage, self.player).find(order.control), self.table.scene.view
        if (
            control
            and order.value in (None, control.value)
            and order.turns in (None, view and view.turns)
        ):
            use(control, self.player)

    def _send(self, intent: Intent) -> None:
        """What the player asks for. The registry takes a phone that has `left` from the table."""
        match intent, self.saved:
            case Leave(), SavedPhone() as saved:
                saved.left = True
            case WantSeat(True), SavedPhone(name="") as saved:
                saved.left = True  # A television was asked no name, so it goes back to give one.
            case WantSeat(on), SavedPhone() as saved:
                saved.watching = not on
                self._do(intent)
            case _:
                self._do(intent)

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
            self.player.follow(scene, news)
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
        if troubled.trouble is not Trouble.UNREACHABLE:  # An unreachable table is tried again.
            self.why_home, saved.left, saved.game = explain(troubled), True, None
