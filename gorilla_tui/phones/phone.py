"""One player on one browser, and the peer that the laptop runs for them."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.phones.interfaces import CarriedPeer, Carry, PhoneFiles
from gorilla_tui.phones.life import (
    Alone,
    AtTheDoor,
    Carried,
    Entered,
    Event,
    Granted,
    Learning,
    Left,
    Life,
    Outside,
    Released,
    Waiting,
    WentApart,
    WithPeer,
    after,
)
from gorilla_tui.phones.orders import Press, Probe, Saw, Slap
from gorilla_tui.phones.profile import VisitorsProfile
from gorilla_tui.state.controls import Question, place_for, use
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.player import AgeQuestion, Player
from gorilla_tui.state.stage import Stage, stage_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text.language import first_known, speaking
from gorilla_tui.text.problems import explain
from net.api.intents import Intent, Leave, PhoneLatency, PlaySolo, Resume, SetAway, Sit
from net.api.scene import Notification, Problem, ProblemKind, Scene
from net.api.store import Store
from net.model.actions import WantSeat
from net.model.shares import commitment_to
from net.model.table import Phase, Table
from net.peer.alone import GameAlone, OfflineIO
from net.wire.connection import SILENCE
from net.wire.peer_io import Timers

LONG_SLEEP = 60.0  # seconds, after which a screen that only watches is let go, and a claim lapses

# The laptop's own screen reports these, so a phone does not.
_NOT_OURS = (
    ProblemKind.NO_DISCOVERY,
    ProblemKind.CANNOT_SEND,
    ProblemKind.WE_MUST_UPDATE,
    ProblemKind.THEY_MUST_UPDATE,
    ProblemKind.CRASHED,
)


class Tab:
    """One showing of the page, for as long as its stream lasts. `wake` wakes that stream."""

    def __init__(
        self, id: str, phone: "Phone", language: str, animated: bool, wake: Callable[[], object]
    ) -> None:
        self.id, self.phone, self.language, self.animated = id, phone, language, animated
        self.wake = wake
        self.is_stale = True  # Its frame may have changed.
        self.probed: float | None = None  # when the probe that awaits an answer was sent
        self.obeyed = 0  # the number of its latest order

    @property
    def replaced(self) -> bool:
        return self.phone.tab is not self

    def redraw(self) -> None:
        self.is_stale = True
        self.wake()


class Cards(NamedTuple):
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
        self.cards = {log.table.commitment: Cards(log.table, log.me) for log in games}
        self.life = _as_saved(saved, bool(self.cards))
        self.tab: Tab | None = None
        known = saved or SavedPhone(key="")
        self.player = Player(self._send, io.now, known.person, VisitorsProfile(known, self._kept))
        self.player.score = known.score
        self.player.age_question = AgeQuestion.FIRST if known.age_unknown else None
        self.awake = self.long_asleep = False
        self.may_move_laptop = False  # to another table, if the laptop has no seat itself
        self.language_at_the_door: str | None = None  # until we know whose it is
        self._browsers_language = "en"
        self._peer: CarriedPeer | None = None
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
        return first_known([self.chosen_language or "", self._browsers_language])

    @property
    def chosen_language(self) -> str | None:
        """None follows the browser."""
        at_the_door = self.language_at_the_door
        return self.player.person.language if at_the_door is None else at_the_door or None

    def stage(self, moment: Moment) -> Stage:
        stage = stage_of(self.table, moment, self.player.animated)
        is_on_the_way = isinstance(self.life, WithPeer | Alone)
        return Stage.WAITING if stage is Stage.HOME and is_on_the_way else stage

    def live(self, event: Event) -> None:
        """The only way that its state changes. Its peers and what is stored follow the state."""
        before, life = self.life, after(self.life, event)
        self.life = life
        if self._peer and not isinstance(life, WithPeer):
            self._peer.release()
            self._peer = None
        if not isinstance(life, Alone):
            self._alone.stop()
        if not isinstance(life, Learning):
            self.player.end_practice()
        if any(isinstance(before, k) and not isinstance(life, k) for k in (WithPeer, Alone)):
            self.player.follow(Scene(), ())
        if saved := self.saved:
            saved.left = isinstance(life, Outside)
            saved.watching = saved.watching if isinstance(life, Outside) else life.watch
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

    def join(self, carry: Carry, saves: Store, cards: Cards | None) -> None:
        """Go to the laptop's table: with `cards`, to that game even if nobody hosts it.

        At the door it leaves again at once, and its peer stays only if it holds the laptop's vote.
        """

        def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            if self._peer is peer:  # A released one may still be heard for a moment.
                self._follow(scene, notifications)

        first: Intent = (sit := Sit(spectate=isinstance(self.life, Waiting) and self.life.watch))
        for game in saves.unfinished() if cards else ():
            if cards and game.log.setup.commitment == cards.table.commitment:
                first = Resume(game.game, otherwise=sit)
                break
        peer = self._peer = carry(saves, tell)
        self._do(self.player.profile)
        self._do(SetAway(not self.awake))
        self._do(first)
        self.live(Carried())

    def forget_won_games(self, table: Table) -> None:
        for win in table.game_ends if self.cards else ():
            self.cards.pop(commitment_to(win.seed), None)

    def obey(self, order: Press | Saw | Slap | Probe) -> None:
        match order:
            case Probe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.wake()
                self._heard()
                self._do(PhoneLatency(round_trip, self._now()))
            case Probe():
                pass
            case _:
                with speaking(self.language):
                    self._play(order)
                self._coach()

    def _play(self, order: Press | Saw | Slap) -> None:
        match order:
            case Saw(race, at):
                self.player.saw_gorilla(race, at)
            case _ if self.player.come_back(self._now()):
                pass
            case Slap(at, Saw() as saw):  # The host checks the stamps of a real slap.
                self._play(saw)
                self.player.slap(at)
            case Slap(at):
                # Cap the stamp at now, or a fast clock would lengthen the one-second jam.
                self.player.slap(min(at, self._now()))
            case Press():
                self._press(order)
                self._changed()

    def _press(self, order: Press) -> None:
        """A tap is dropped if its control has gone or changed since the page showed it."""
        player, view = self.player, self.table.scene.view
        control = place_for(self.stage(Moment(self._now())), player).find(order.control)
        is_as_shown = control and order.value in (None, control.value)
        if not (control and is_as_shown and order.turns in (None, view and view.turns)):
            return
        if isinstance(control.opens, Question) and control.typed:
            try:
                control.typed(order.text)
            except ValueError as error:
                self.table.refuse(str(error), self._now())
        else:
            use(control, player)

    def _send(self, intent: Intent) -> None:
        match intent:
            case Leave():
                self._leave()
            case Sit():
                self.live(Entered(watch=False))
            case PlaySolo():
                self.live(WentApart(Alone()))
                self._alone.play(self.player.profile, intent)
            case WantSeat(True) if not self.player.name:
                self._leave()  # A television was asked no name, so it goes back to give one.
            case _ if isinstance(self.life, Alone):
                self._alone.do(intent)
            case _:
                self._do(intent)

    @property
    def _is_over(self) -> bool:
        table = self.table.scene.table
        return table is not None and table.phase is Phase.OVER

    def _kept(self) -> None:
        if self.saved:
            self.saved.alone = isinstance(self.life, Alone) and not self._is_over
            self.saved.age_unknown = self.player.age_question is AgeQuestion.FIRST
        self._changed()

    def _leave(self) -> None:
        self.live(Left())

    def _coach(self) -> None:
        """Follow the practice round, which a control starts and ends, and keep its time."""
        coach = self.player.coach
        if bool(coach) != isinstance(self.life, Learning):
            self.live(WentApart(Learning()) if coach else Left())
        if coach and self.awake:
            if coach.due <= self._now():
                with speaking(self.language):
                    coach.wake()
            if coach.due < inf:
                self._timers.set("coach", coach.due - self._now(), self._coach)
            self._changed()

    def _do(self, intent: Intent) -> None:
        if self._peer:
            self._peer.do(intent)

    def _heard(self) -> None:
        self._timers.set("sleep", SILENCE, self._doze)
        if not self.awake:
            self.awake, self.long_asleep = True, False
            self._do(SetAway(False))
            if isinstance(self.life, Alone):
                self._alone.play(self.player.profile, None)
            self._coach()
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
        if isinstance(self.life, Alone) and self._is_over:
            self._leave()
        self._changed()

    def _follow(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        before = self.table.me
        self._show(scene if self.may_move_laptop else replace(scene, elsewhere=None), notifications)
        if scene.table and (me := self.table.me):
            if before and before.id == me.id and before.child != me.child:
                self.player.change(child=me.child)  # A parent marks them from another screen.
            self._note_place(scene.table, me.id)

    def _show(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        with speaking(self.language):
            self.player.follow(scene, notifications)
            if not self.awake:
                self.table.sounds.clear()
            for item in notifications:
                if isinstance(item, Problem) and item.kind not in _NOT_OURS:
                    self._report(item)
        self._kept()

    def _note_place(self, table: Table, me: str) -> None:
        game = table.commitment if self.table.playing else None
        if game:
            self.cards[game] = Cards(table, me)
        else:
            self.forget_won_games(table)
        if self.saved:
            self.saved.game = game.hex() if game else None
        self.live(Granted(self.table.wants_seat))

    def _report(self, problem: Problem) -> None:
        if not problem.sent_home:
            self.table.announce(Problem, explain(problem), self._now())
        elif problem.kind is ProblemKind.UNREACHABLE:
            self.live(Released())  # so that it is tried again
        else:
            self.live(Left(explain(problem)))


def _as_saved(saved: SavedPhone | None, has_cards: bool) -> Life:
    if saved and saved.alone:
        return Alone()
    # Release 1.1 let a nameless watcher keep the cards of the player before it.
    is_in = saved and not saved.left and (saved.name or not has_cards)
    return Waiting(saved.watching) if saved and is_in else AtTheDoor()
