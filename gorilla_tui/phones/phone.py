"""One player in one browser: their state, their open tab, and their link to the laptop's table."""

from collections.abc import Callable
from typing import NamedTuple

from gorilla_tui.phones.interfaces import AddPhone, PhoneFiles, SendIntent
from gorilla_tui.phones.own_games import OwnGames
from gorilla_tui.phones.page_requests import ClockProbe, SawGorilla, SlapGorilla, UseControl
from gorilla_tui.phones.phone_state import (
    AdmittedByHost,
    AskedToJoin,
    AtTheTable,
    Left,
    NotJoined,
    OnStartScreen,
    PhoneEvent,
    PhoneState,
    PlayingAlone,
    SentToTable,
    TurnedAway,
    WaitingForTable,
    next_state,
)
from gorilla_tui.state.controls import ControlSet, TextPrompt, controls_for, use
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind, screen_kind_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.people import People
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text.language import first_known_language, in_language
from gorilla_tui.text.problems import explain
from net.api.intents import Intent, Leave, PhoneLatency, PlaySolo, SetAsleep, Sit
from net.api.scene import Notification, Problem, ProblemKind, Scene
from net.api.store import Store
from net.model.actions import WantSeat
from net.model.shares import commitment_to
from net.model.table import Table
from net.peer.game_alone import OfflineIO
from net.wire.connection import SILENCE
from net.wire.peer_io import Timers

# After a phone has slept for this many seconds, a spectator is taken from the table, a claim
# is no longer shown, and the result of a game against bots is closed.
LONG_SLEEP = 60.0
# A phone that is refused for one of these reasons waits, and is let in when the reason has passed.
_MAY_PASS = (ProblemKind.LOCKED, ProblemKind.TABLE_FULL, ProblemKind.NO_ROOM_TO_WATCH)


class Tab:
    """One open copy of the page, which lasts as long as its stream of events from the laptop.

    `wake` tells the task that writes the stream that there may be something to send.
    """

    def __init__(
        self, id: str, phone: "Phone", language: str, animated: bool, wake: Callable[[], object]
    ) -> None:
        self.id, self.phone, self.language, self.animated = id, phone, language, animated
        self.wake = wake
        self.is_stale = True  # What the page should show may have changed.
        self.probed: float | None = None  # The `sent` time of a clock probe that awaits its answer.
        self.last_handled = 0  # The number of the latest request that was handled.

    @property
    def replaced(self) -> bool:
        """Whether the phone is now shown in another tab, or in none."""
        return self.phone.tab is not self

    def redraw(self) -> None:
        self.is_stale = True
        self.wake()


class UnfinishedSeat(NamedTuple):
    """A phone player's seat in an unfinished game: the game's table, and their member id there."""

    table: Table
    me: str


class Phone:
    """One person who plays in a browser through this laptop.

    It turns the page's requests into intents, and sends those to the laptop's table or to the
    person's `OwnGames`. It also notices when the page falls silent, which counts as
    sleep.
    """

    def __init__(
        self,
        saved: SavedPhone | None,
        people: People,
        files: PhoneFiles,
        io: OfflineIO,
        changed: Callable[[], None],
    ) -> None:
        self.saved = saved  # This is None for a browser in which nobody has entered yet.
        games = files.games(saved) if saved else ()
        # The player's seats in unfinished games, by each game's commitment.
        self.cards = {log.table.commitment: UnfinishedSeat(log.table, log.me) for log in games}
        person = (people.get(saved.folder) if saved else None) or Person()
        self.state = _state_at_start(saved, person, bool(self.cards))
        self.tab: Tab | None = None
        self.player = Player(self._route, io.now, person, people, changed)
        self.awake, self.long_asleep = False, True
        # The start screen shows Who is playing, since the tablet may have changed hands.
        self.is_choosing = True
        self.asked_to_choose = False  # Someone has touched Change player since the page opened.
        # A language that was chosen before anyone entered. The next player to enter keeps it.
        self.language_on_start_screen: str | None = None
        self._browser_language = "en"
        self._send_to_table: SendIntent | None = None
        self._own_games = OwnGames(self, files, io, self._show, changed)
        self.player.go_on_alone = self._own_games.go_on_or_deal
        self.player.has_recent_game_alone = self._own_games.has_recent_game
        self._now, self._timers, self._changed = io.now, Timers(io), changed

    @property
    def id(self) -> str | None:
        return self.saved.folder if self.saved else None

    @property
    def is_spare(self) -> bool:
        """Whether this phone's newcomer has turned out to be someone whom the laptop knew."""
        return self.id in self.player.person.merged_ids

    @property
    def has_a_game_alone_open(self) -> bool:
        return self._own_games.has_a_game_open

    def seat_at(self, table: Table | None) -> UnfinishedSeat | None:
        """The player's seat in the game that is running at that table."""
        return self.cards.get(table.commitment) if table else None

    @property
    def table(self) -> TableState:
        return self.player.table

    @property
    def name(self) -> str:
        me = self.table.me
        return me.name if me else self.player.name

    @property
    def language(self) -> str:
        return first_known_language([self.chosen_language or "", self._browser_language])

    @property
    def chosen_language(self) -> str | None:
        """The language that was chosen for this phone, or None to use the browser's own."""
        on_start_screen = self.language_on_start_screen
        return self.player.person.language if on_start_screen is None else on_start_screen or None

    def screen_kind(self, render_time: RenderTime) -> ScreenKind:
        kind = screen_kind_of(self.table, render_time, self.player.animated)
        is_on_the_way = isinstance(self.state, AtTheTable | PlayingAlone)
        return ScreenKind.WAITING if kind is ScreenKind.HOME and is_on_the_way else kind

    def change_state(self, event: PhoneEvent) -> None:
        """Apply an event, end whatever the new state does not include, and update what is saved.

        Nothing else may change `state`.
        """
        before, state = self.state, next_state(self.state, event)
        self.state = state
        self.is_choosing &= isinstance(state, OnStartScreen | WaitingForTable)
        if self._send_to_table and not isinstance(state, AtTheTable):
            self._send_to_table(Leave())
            self._send_to_table = None
        self._own_games.follow_state(state)
        kinds = AtTheTable, PlayingAlone
        if any(isinstance(before, kind) and not isinstance(state, kind) for kind in kinds):
            self.player.follow(Scene(), ())
        if saved := self.saved:
            saved.left = isinstance(state, NotJoined)
            saved.watching = saved.watching if isinstance(state, NotJoined) else state.watch
        self._update_saved()

    def close(self) -> None:
        self._own_games.close()
        self._timers.stop()

    def show_in(self, tab: Tab | None) -> None:
        """Show this player in that tab from now on.

        With None, no tab shows them, and they sleep.
        """
        before, self.tab = self.tab, tab
        if before:
            before.redraw()
        if tab:
            tab.phone, self._browser_language = self, tab.language
            self.player.animated = tab.animated
            self._own_games.look_again()  # They may have played on another screen.
            self.table.sounds.clear()  # These sounds were for moves that this tab never showed.
            self._stay_awake()
        else:
            self._fall_asleep()
        self._changed()

    def join(self, add_phone: AddPhone, saves: Store) -> None:
        """Go to the laptop's table, and back to any seat that is saved for this player there."""

        def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            if self._send_to_table is send:  # A scene may still arrive after the phone has left.
                self._follow_table(scene, notifications)

        send = self._send_to_table = add_phone(saves, tell)
        send(self.player.profile)
        send(SetAsleep(not self.awake))
        send(Sit(spectate=isinstance(self.state, WaitingForTable) and self.state.watch))
        self.change_state(SentToTable())

    def forget_ended_games(self, table: Table) -> None:
        for end in table.game_ends if self.cards else ():
            self.cards.pop(commitment_to(end.seed), None)

    def handle(self, request: UseControl | SawGorilla | SlapGorilla | ClockProbe) -> None:
        match request:
            case ClockProbe(sent, round_trip) if self.tab:
                self.tab.probed = sent
                self.tab.wake()
                self._stay_awake()
                self._send_if_at_table(PhoneLatency(round_trip, self._now()))
            case ClockProbe():
                pass
            case _:
                with in_language(self.language):
                    self._act_on(request)
                self._own_games.follow_practice()

    def _act_on(self, request: UseControl | SawGorilla | SlapGorilla) -> None:
        match request:
            case SawGorilla(race, at):
                self.player.saw_gorilla(race, at)
            case _ if self.player.come_back(self._now()):
                pass  # This touch only takes the player's seat back from a stand-in.
            # The host checks these times, so we need not.
            case SlapGorilla(at, SawGorilla() as saw):
                self._act_on(saw)
                self.player.slap(at)
            case SlapGorilla(at):
                # No gorilla was showing, so this slap jams the player's hand for a second from
                # `at`. A phone whose clock is ahead must not make that last longer.
                self.player.slap(min(at, self._now()))
            case UseControl():
                screen_kind = self.screen_kind(RenderTime(self._now()))
                self.use_control(request, controls_for(screen_kind, self.player))

    def use_control(self, request: UseControl, control_set: ControlSet) -> None:
        """Use a control, unless it has gone or changed since the page showed it."""
        player, view = self.player, self.table.scene.view
        control = control_set.find(request.control)
        # The host's answer to a move redraws the page. Redrawing it now too would delay the move,
        # because the network thread would have to share Python's interpreter with this thread.
        is_a_move = request.turns is not None and control and not control.disabled
        if not is_a_move:
            self._changed()
        is_as_shown = control and request.value in (None, control.value)
        if not (control and is_as_shown and request.turns in (None, view and view.turns)):
            return
        if isinstance(control.opens, TextPrompt) and control.typed:
            try:
                control.typed(request.text)
                self.table.forget_refusal()
            except ValueError as error:
                self.table.refuse(str(error), self._now())
        else:
            use(control, player)

    def _route(self, intent: Intent) -> None:
        """Handle an intent from this phone's `Player`, or pass it to the game that it is for."""
        match intent:
            case Leave():
                self._leave()
            case Sit():
                self._own_games.remember_way_back()
                self.change_state(AskedToJoin(watch=False))
            case PlaySolo():
                self._own_games.play(intent)
            case WantSeat(True) if not self.player.name:
                self._leave()  # A spectator was not asked for a name, and needs one to play.
            case _ if isinstance(self.state, PlayingAlone):
                self._own_games.do(intent)
            case _:
                self._send_if_at_table(intent)

    def _update_saved(self) -> None:
        if self.saved:
            self.saved.alone = self._own_games.has_game_running
        self._changed()

    def _leave(self) -> None:
        self.change_state(Left())

    def _send_if_at_table(self, intent: Intent) -> None:
        if self._send_to_table:
            self._send_to_table(intent)

    def _stay_awake(self) -> None:
        """Note that the page has been heard from.

        It counts as asleep after `SILENCE` seconds more.
        """
        self._timers.set("sleep", SILENCE, self._fall_asleep)
        if not self.awake:
            self.awake, self.long_asleep = True, False
            self._send_if_at_table(SetAsleep(False))
            self._own_games.resume()
            self._changed()

    def _fall_asleep(self) -> None:
        if self.awake:
            self.awake = False
            self._timers.set("sleep", LONG_SLEEP, self._mark_long_asleep)
            self._send_if_at_table(SetAsleep(True))
            self._own_games.pause()
            self._changed()

    def _mark_long_asleep(self) -> None:
        self.long_asleep = True
        if self._own_games.shows_result:
            self._leave()
        self.is_choosing = isinstance(self.state, OnStartScreen | WaitingForTable)
        self._changed()

    def _follow_table(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        before = self.table.me
        self._show(scene, notifications)
        if scene.table and (me := self.table.me):
            if before and before.id == me.id and before.child != me.child:
                # Another player has set or cleared this player's mark of a young child.
                self.player.change(child=me.child)
            if self._own_games.go_back and not self.table.seated:
                self._own_games.go_back()  # The cards were dealt just before the phone arrived.
            else:
                self._note_seat(scene.table, me.id)

    def _show(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        with in_language(self.language):
            self.player.follow(scene, notifications)
            if not self.awake:
                self.table.sounds.clear()
            for notification in notifications:
                if isinstance(notification, Problem):
                    self._report(notification)
        self._update_saved()

    def _note_seat(self, table: Table, me: str) -> None:
        game = table.commitment if self.table.playing else None
        if game:
            self.cards[game] = UnfinishedSeat(table, me)
        else:
            self.forget_ended_games(table)
        self.change_state(AdmittedByHost(self.table.wants_seat))

    def _report(self, problem: Problem) -> None:
        if not problem.sent_home:
            self.table.announce(Problem, explain(problem), self._now())
        elif self._own_games.go_back:
            self._own_games.go_back()
        elif problem.kind in _MAY_PASS:
            self.change_state(TurnedAway(problem))
        else:
            self.change_state(Left(problem))


def _state_at_start(
    saved: SavedPhone | None, person: Person, has_unfinished_game: bool
) -> PhoneState:
    if saved and saved.alone:
        return PlayingAlone()
    # In files from release 1.1, a nameless spectator may have the unfinished game of the player who
    # used the browser before. That spectator must not be given the player's seat.
    had_joined = saved and not saved.left and (person.name or not has_unfinished_game)
    return WaitingForTable(saved.watching) if saved and had_joined else OnStartScreen()
