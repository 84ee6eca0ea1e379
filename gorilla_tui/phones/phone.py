"""One player on one browser, and the peer that the laptop runs for them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.phones.interfaces import CarriedPeer, Carry
from gorilla_tui.phones.life import (
    AtTheDoor,
    Carried,
    Event,
    Granted,
    Left,
    Life,
    Outside,
    Released,
    Waiting,
    WithPeer,
    after,
)
from gorilla_tui.phones.orders import Press, Probe, Saw, Slap
from gorilla_tui.state.controls import place_for, use
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.player import Player
from gorilla_tui.state.stage import stage_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.settings import Person
from gorilla_tui.text.language import speaking
from gorilla_tui.text.troubles import explain
from net.api.intents import Hop, Intent, Leave, Resume, SetAway, Sit
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.model.actions import WantSeat
from net.model.log import GameLog
from net.model.shares import commitment_to
from net.model.table import Table
from net.wire.connection import SILENCE
from net.wire.world import Alarms, Clock

LONG_SLEEP = 60.0  # seconds, after which a screen that only watches is let go, and a claim lapses

# The laptop's own screen reports these, so a phone does not.
_NOT_OURS = (
    Trouble.NO_DISCOVERY,
    Trouble.CANNOT_SEND,
    Trouble.WE_MUST_UPDATE,
    Trouble.THEY_MUST_UPDATE,
    Trouble.CRASHED,
)


class Tab:
    """One showing of the page, for as long as its stream lasts. `redraw` wakes that stream."""

    def __init__(
        self, id: str, phone: "Phone", language: str, animated: bool, redraw: Callable[[], object]
    ) -> None:
        self.id, self.phone, self.language, self.animated = id, phone, language, animated
        self.redraw = redraw
        self.probed: float | None = None  # when the probe that awaits an answer was sent

    @property
    def replaced(self) -> bool:
        return self.phone.tab is not self


class Cards(NamedTuple):
    """A seat in an unfinished game."""

    table: Table
    me: str


class Phone:
    def __init__(
        self,
        saved: SavedPhone | None,
        games: Iterable[GameLog],
        clock: Clock,
        changed: Callable[[], None],
    ) -> None:
        self.saved = saved  # Nothing is saved until it has entered.
        self.cards = {log.table.commitment: Cards(log.table, log.me) for log in games}
        # Release 1.1 let a nameless watcher keep the cards of the player before it.
        is_in = saved and not saved.left and (saved.name or not self.cards)
        self.life: Life = Waiting(saved.watching) if saved and is_in else AtTheDoor()
        self.tab: Tab | None = None
        self.player = Player(self._send, clock.now, Person())
        self.awake = self.long_asleep = False
        self.may_move_laptop = False  # to another table, if the laptop has no seat itself
        self.language = "en"
        self._peer: CarriedPeer | None = None
        self._now, self._alarms, self._changed = clock.now, Alarms(clock), changed

    @property
    def table(self) -> TableState:
        return self.player.table

    @property
    def name(self) -> str:
        me = self.table.me
        return me.name if me else self.saved.name if self.saved else ""

    def live(self, event: Event) -> None:
        """The only way that its state changes. Its peer and what is stored follow the state."""
        self.life = life = after(self.life, event)
        if self._peer and not isinstance(life, WithPeer):
            self._release()
        if self.saved:
            self.saved.left = isinstance(life, Outside)
            self.saved.watching = self.saved.watching if isinstance(life, Outside) else life.watch
        self._changed()

    def show_in(self, tab: Tab | None) -> None:
        before, self.tab = self.tab, tab
        if before:
            before.redraw()
        if tab:
            tab.phone, self.language = self, tab.language
            self.player.animated = tab.animated
            self.table.sounds.clear()  # They were for moves that this tab never showed.
            self._heard()
        else:
            self._doze()
        self._changed()

    def join(self, carry: Carry, saves: Store, cards: Cards | None) -> None:
        """Go to the laptop's table: with `cards`, to that game even if nobody hosts it.

        At the door it leaves again at once, and its peer stays only if it holds the laptop's vote.
        """
        assert self.saved

        def tell(scene: Scene, news: tuple[News, ...]) -> None:
            if self._peer is peer:  # A released one may still be heard for a moment.
                self._follow(scene, news)

        first: Intent = (sit := Sit(spectate=isinstance(self.life, Waiting) and self.life.watch))
        for game in saves.unfinished() if cards else ():
            if cards and game.log.setup.commitment == cards.table.commitment:
                first = Resume(game.game, otherwise=sit)
                break
        peer = self._peer = carry(saves, tell)
        if self.saved.name != self.player.name:
            self.player.person, self.player.score = Person(name=self.saved.name), None
        self.player.introduce()
        self._do(SetAway(not self.awake))
        self._do(first)
        self.live(Carried())

    def forget_won_games(self, table: Table) -> None:
        for win in table.wins if self.cards else ():
            self.cards.pop(commitment_to(win.seed), None)

    def obey(self, order: Press | Saw | Slap | Probe) -> None:
        match order:
            case Probe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.redraw()
                self._heard()
                self._do(Hop(round_trip, self._now()))
            case Saw(race, at):
                self.player.saw_gorilla(race, at)
            case Slap(at, Saw() as saw):  # The host checks the stamps of a real slap.
                self.obey(saw)
                self.player.slap(at)
            case Slap(at):
                # Cap the stamp at now, or a fast clock would lengthen the one-second jam.
                self.player.slap(min(at, self._now()))
            case Press():
                with speaking(self.language):
                    self._press(order)
                self._changed()

    def _press(self, order: Press) -> None:
        """A tap is dropped if its control has gone or changed since the page showed it."""
        stage = stage_of(self.table, Moment(self._now()), self.player.animated)
        control, view = place_for(stage, self.player).find(order.control), self.table.scene.view
        if (
            control
            and order.value in (None, control.value)
            and order.turns in (None, view and view.turns)
        ):
            use(control, self.player)

    def _send(self, intent: Intent) -> None:
        match intent:
            case Leave():
                self.live(Left())
            case WantSeat(True) if not self.player.name:
                self.live(Left())  # A television was asked no name, so it goes back to give one.
            case _:
                self._do(intent)

    def _do(self, intent: Intent) -> None:
        if self._peer:
            self._peer.do(intent)

    def _release(self) -> None:
        peer, self._peer = self._peer, None
        if peer:
            peer.release()
        self.player.follow(Scene(), ())

    def _heard(self) -> None:
        self._alarms.set("sleep", SILENCE, self._doze)
        if not self.awake:
            self.awake, self.long_asleep = True, False
            self._do(SetAway(False))
            self._changed()

    def _doze(self) -> None:
        if self.awake:
            self.awake = False
            self._alarms.set("sleep", LONG_SLEEP, self._sleep_on)
            self._do(SetAway(True))
            self._changed()

    def _sleep_on(self) -> None:
        self.long_asleep = True
        self._changed()

    def _follow(self, scene: Scene, news: tuple[News, ...]) -> None:
        scene = scene if self.may_move_laptop else replace(scene, elsewhere=None)
        with speaking(self.language):
            self.player.follow(scene, news)
            if not self.awake:
                self.table.sounds.clear()
            if scene.table and self.table.me:
                self._note_place(scene.table, scene.me)
            for item in news:
                if isinstance(item, Troubled) and item.trouble not in _NOT_OURS:
                    self._report(item)
        self._changed()

    def _note_place(self, table: Table, me: str) -> None:
        game = table.commitment if self.table.playing else None
        if game:
            self.cards[game] = Cards(table, me)
        else:
            self.forget_won_games(table)
        if self.saved:
            self.saved.game = game.hex() if game else None
        self.live(Granted(self.table.wants_seat))

    def _report(self, troubled: Troubled) -> None:
        if not troubled.sent_home:
            self.table.announce(Troubled, explain(troubled), self._now())
        elif troubled.trouble is Trouble.UNREACHABLE:
            self.live(Released())  # so that it is tried again
        else:
            self.live(Left(explain(troubled)))
