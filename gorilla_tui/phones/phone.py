"""One player on one browser, and the peer that the laptop runs for them."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles
from gorilla_tui.phones.page_requests import ClockProbe, SawGorilla, SlapGorilla, UseControl
from gorilla_tui.phones.phone_state import (
    AdmittedByHost,
    AskedToJoin,
    AtTheTable,
    ChoseToPlayAlone,
    Left,
    NotJoined,
    OnStartScreen,
    PhoneEvent,
    PhoneState,
    PlayingAlone,
    Practising,
    SentToTable,
    WaitingForTable,
    next_state,
)
from gorilla_tui.phones.profile import PhoneProfile
from gorilla_tui.state.controls import Question, controls_for, use
from gorilla_tui.state.player import AgeQuestion, Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind, screen_kind_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text.language import first_known_language, in_language
from gorilla_tui.text.problems import explain
from net.api.intents import Intent, Leave, PhoneLatency, PlaySolo, SetAway, Sit
from net.api.scene import Notification, Problem, Scene
from net.api.store import Store
from net.model.actions import WantSeat
from net.model.shares import commitment_to
from net.model.table import Phase, Table
from net.peer.alone import GameAlone, OfflineIO
from net.wire.connection import SILENCE
from net.wire.peer_io import Timers

LONG_SLEEP = 60.0  # seconds, after which a screen that only watches is let go, and a claim lapses


class Tab:
    """One showing of the page, for as long as its stream lasts. `wake` wakes that stream."""

    def __init__(
        self, id: str, phone: "Phone", language: str, animated: bool, wake: Callable[[], object]
    ) -> None:
        self.id, self.phone, self.language, self.animated = id, phone, language, animated
        self.wake = wake
        self.is_stale = True  # Its frame may have changed.
        self.probed: float | None = None  # when the probe that awaits an answer was sent
        self.last_handled = 0  # the number of its latest order

    @property
    def replaced(self) -> bool:
        return self.phone.tab is not self

    def redraw(self) -> None:
        self.is_stale = True
        self.wake()


class UnfinishedSeat(NamedTuple):
    """A seat in an unfinished game."""

    table: Table
    me: str


class Phone:
    def __init__(
        self,
        saved: SavedPhone | None,
        files: PhoneFiles,
        io: OfflineIO,
        changed: Callable[[], None],
    ) -> None:
        self.saved = saved  # Nothing is saved until it has entered.
        games = files.games(saved) if saved else ()
        self.cards = {log.table.commitment: UnfinishedSeat(log.table, log.me) for log in games}
        self.state = _as_saved(saved, bool(self.cards))
        self.tab: Tab | None = None
        known = saved or SavedPhone(key="")
        self.player = Player(self._send, io.now, known.person, PhoneProfile(known, self._kept))
        self.player.score = known.score
        self.player.age_question = AgeQuestion.FIRST if known.age_unknown else None
        self.awake = self.long_asleep = False
        self.language_on_start_screen: str | None = None  # until we know whose it is
        self._browsers_language = "en"
        self._send_to_table: Callable[[Intent], None] | None = None
        self._alone = GameAlone(io, files.alone(known), self._show, self._leave)
        self._now, self._timers, self._changed = io.now, Timers(io), changed

    @property
    def id(self) -> str | None:
        return self.saved.folder if self.saved else None

    @property
    def table(self) -> TableState:
        return self.player.table

    @property
    def name(self) -> str:
        me = self.table.me
        return me.name if me else self.player.name

    @property
    def language(self) -> str:
        return first_known_language([self.chosen_language or "", self._browsers_language])

    @property
    def chosen_language(self) -> str | None:
        """None follows the browser."""
        on_start_screen = self.language_on_start_screen
        return self.player.person.language if on_start_screen is None else on_start_screen or None

    def screen_kind(self, render_time: RenderTime) -> ScreenKind:
        screen_kind = screen_kind_of(self.table, render_time, self.player.animated)
        is_on_the_way = isinstance(self.state, AtTheTable | PlayingAlone)
        return (
            ScreenKind.WAITING if screen_kind is ScreenKind.HOME and is_on_the_way else screen_kind
        )

    def change_state(self, event: PhoneEvent) -> None:
        """The only way that its state changes. Its peers and what is stored follow the state."""
        before, state = self.state, next_state(self.state, event)
        self.state = state
        if self._send_to_table and not isinstance(state, AtTheTable):
            self._send_to_table(Leave())
            self._send_to_table = None
        if not isinstance(state, PlayingAlone):
            self._alone.stop()
        if not isinstance(state, Practising):
            self.player.end_practice()
        if any(
            isinstance(before, k) and not isinstance(state, k) for k in (AtTheTable, PlayingAlone)
        ):
            self.player.follow(Scene(), ())
        if saved := self.saved:
            saved.left = isinstance(state, NotJoined)
            saved.watching = saved.watching if isinstance(state, NotJoined) else state.watch
        self._kept()

    def close(self) -> None:
        self._alone.stop()
        self._timers.stop()

    def show_in(self, tab: Tab | None) -> None:
        before, self.tab = self.tab, tab
        if before:
            before.redraw()
        if tab:
            tab.phone, self._browsers_language = self, tab.language
            self.player.animated = tab.animated
            self.table.sounds.clear()  # They were for moves that this tab never showed.
            self._heard()
        else:
            self._doze()
        self._changed()

    def join(self, add_phone: AddPhone, saves: Store) -> None:
        """Go to the laptop's table, and back to any seat that is saved for this player there."""

        def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            if self._send_to_table is send:  # A scene may still arrive after the phone has left.
                self._follow(scene, notifications)

        send = self._send_to_table = add_phone(saves, tell)
        send(self.player.profile)
        send(SetAway(not self.awake))
        send(Sit(spectate=isinstance(self.state, WaitingForTable) and self.state.watch))
        self.change_state(SentToTable())

    def forget_won_games(self, table: Table) -> None:
        for win in table.game_ends if self.cards else ():
            self.cards.pop(commitment_to(win.seed), None)

    def handle(self, request: UseControl | SawGorilla | SlapGorilla | ClockProbe) -> None:
        match request:
            case ClockProbe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.wake()
                self._heard()
                self._do(PhoneLatency(round_trip, self._now()))
            case ClockProbe():
                pass
            case _:
                with in_language(self.language):
                    self._play(request)
                self._follow_practice()

    def _play(self, request: UseControl | SawGorilla | SlapGorilla) -> None:
        match request:
            case SawGorilla(race, at):
                self.player.saw_gorilla(race, at)
            case _ if self.player.come_back(self._now()):
                pass
            case SlapGorilla(at, SawGorilla() as saw):  # The host checks the stamps of a real slap.
                self._play(saw)
                self.player.slap(at)
            case SlapGorilla(at):
                # Cap the stamp at now, or a fast clock would lengthen the one-second jam.
                self.player.slap(min(at, self._now()))
            case UseControl():
                self._press(request)
                self._changed()

    def _press(self, request: UseControl) -> None:
        """A tap is dropped if its control has gone or changed since the page showed it."""
        player, view = self.player, self.table.scene.view
        control = controls_for(self.screen_kind(RenderTime(self._now())), player).find(
            request.control
        )
        is_as_shown = control and request.value in (None, control.value)
        if not (control and is_as_shown and request.turns in (None, view and view.turns)):
            return
        if isinstance(control.opens, Question) and control.typed:
            try:
                control.typed(request.text)
            except ValueError as error:
                self.table.refuse(str(error), self._now())
        else:
            use(control, player)

    def _send(self, intent: Intent) -> None:
        match intent:
            case Leave():
                self._leave()
            case Sit():
                self.change_state(AskedToJoin(watch=False))
            case PlaySolo():
                self.change_state(ChoseToPlayAlone(PlayingAlone()))
                self._alone.play(self.player.profile, intent)
            case WantSeat(True) if not self.player.name:
                self._leave()  # A television was asked no name, so it goes back to give one.
            case _ if isinstance(self.state, PlayingAlone):
                self._alone.do(intent)
            case _:
                self._do(intent)

    @property
    def _is_over(self) -> bool:
        table = self.table.scene.table
        return table is not None and table.phase is Phase.OVER

    def _kept(self) -> None:
        if self.saved:
            self.saved.alone = isinstance(self.state, PlayingAlone) and not self._is_over
            self.saved.age_unknown = self.player.age_question is AgeQuestion.FIRST
        self._changed()

    def _leave(self) -> None:
        self.change_state(Left())

    def _follow_practice(self) -> None:
        """Follow the practice round, which a control starts and ends, and keep its time."""
        practice_round = self.player.practice_round
        if bool(practice_round) != isinstance(self.state, Practising):
            self.change_state(ChoseToPlayAlone(Practising()) if practice_round else Left())
        if practice_round and self.awake:
            if practice_round.due <= self._now():
                with in_language(self.language):
                    practice_round.wake()
            if practice_round.due < inf:
                self._timers.set("coach", practice_round.due - self._now(), self._follow_practice)
            self._changed()

    def _do(self, intent: Intent) -> None:
        if self._send_to_table:
            self._send_to_table(intent)

    def _heard(self) -> None:
        self._timers.set("sleep", SILENCE, self._doze)
        if not self.awake:
            self.awake, self.long_asleep = True, False
            self._do(SetAway(False))
            if isinstance(self.state, PlayingAlone):
                self._alone.play(self.player.profile, None)
            self._follow_practice()
            self._changed()

    def _doze(self) -> None:
        if self.awake:
            self.awake = False
            self._timers.set("sleep", LONG_SLEEP, self._sleep_on)
            self._do(SetAway(True))
            if not self._is_over:  # A result stays a while, so that it outlasts a reload.
                self._alone.stop()
            self._changed()

    def _sleep_on(self) -> None:
        self.long_asleep = True
        if isinstance(self.state, PlayingAlone) and self._is_over:
            self._leave()
        self._changed()

    def _follow(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        before = self.table.me
        self._show(scene, notifications)
        if scene.table and (me := self.table.me):
            if before and before.id == me.id and before.child != me.child:
                self.player.change(child=me.child)  # A parent marks them from another screen.
            self._note_seat(scene.table, me.id)

    def _show(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        with in_language(self.language):
            self.player.follow(scene, notifications)
            if not self.awake:
                self.table.sounds.clear()
            for item in notifications:
                if isinstance(item, Problem):
                    self._report(item)
        self._kept()

    def _note_seat(self, table: Table, me: str) -> None:
        game = table.commitment if self.table.playing else None
        if game:
            self.cards[game] = UnfinishedSeat(table, me)
        else:
            self.forget_won_games(table)
        if self.saved:
            self.saved.game = game.hex() if game else None
        self.change_state(AdmittedByHost(self.table.wants_seat))

    def _report(self, problem: Problem) -> None:
        if not problem.sent_home:
            self.table.announce(Problem, explain(problem), self._now())
        else:
            self.change_state(Left(explain(problem)))


def _as_saved(saved: SavedPhone | None, has_cards: bool) -> PhoneState:
    if saved and saved.alone:
        return PlayingAlone()
    # Release 1.1 let a nameless watcher keep the cards of the player before it.
    is_in = saved and not saved.left and (saved.name or not has_cards)
    return WaitingForTable(saved.watching) if saved and is_in else OnStartScreen()
