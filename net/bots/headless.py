"""Plays a whole peer in a person's place: from its scenes, through its intents."""

from collections.abc import Callable

from msgspec import Struct

from engine.bots import BOT_SETTINGS, Level
from engine.events import Won
from engine.game import Rules
from net.api.intents import Intent, Leave
from net.api.scene import Denied, Happened, Notification, Scene
from net.bots.seat_bot import SeatBot
from net.bots.slapper import Slapper
from net.model.actions import Deal, Denial, SetOption, SetPaused
from net.model.member import Presence
from net.model.table import Phase
from net.wire.peer_io import PeerIO, Timers

# Never less than these before a deal: tables that opened together merge, and those who have
# seen their last game leave.
FIRST_DEAL_WAIT, REMATCH_WAIT = 1.0, 0.3
AFTER_A_CANCEL = 15.0


class Autoplay(Struct, frozen=True, kw_only=True):
    pace: float = 1.0
    reaction: float | None = None  # seconds; None varies like a person's
    start_at: int = 3
    games: int | None = None  # leave after seeing this many wins
    deals_as_guest: bool = False  # and not only as host
    rules: Rules | None = None  # for as long as it hosts. None leaves them to the table


class HeadlessPlayer:
    def __init__(
        self,
        io: PeerIO,
        do: Callable[[Intent], None],
        plan: Autoplay,
    ) -> None:
        self._do, self._plan = do, plan
        bot_settings = BOT_SETTINGS[Level.NORMAL]
        self._bot = SeatBot(io, bot_settings, do, plan.pace)
        self._slapper = Slapper(io, bot_settings, do, plan.reaction)
        self._timers = Timers(io)
        self._counting = False
        self._wins = 0
        self._has_chosen_rules = False  # Since it last became the host.

    def see(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        for item in notifications:
            match item:
                case Happened(events=events):
                    self._wins += sum(isinstance(event, Won) for event in events)
                case Denied(Denial.PAUSED):
                    self._bot.think_again()
        if self._plan.games is not None and self._wins >= self._plan.games:
            self._timers.stop()
            self._bot.stop()
            self._slapper.stop()
            if scene.table:
                self._do(Leave())
            return
        if scene.table and scene.view and scene.view.seat is not None:
            self._bot.see(scene.view, may_move=not scene.held_up)
        else:
            self._bot.think_again()  # we may come back to the very turn that we left
        pauser = scene.table and scene.table.member(scene.table.paused_by)
        if pauser and pauser.presence is Presence.QUIT:
            self._timers.ensure("unpause", 1.0, lambda: self._do(SetPaused(False)))
        self._slapper.see(scene.gorilla)
        self._choose_rules(scene)
        self._deal_at(scene)

    def _choose_rules(self, scene: Scene) -> None:
        """Only once, so that a player can choose otherwise."""
        table, rules = scene.table, self._plan.rules
        if not (table and rules and table.host == scene.me) or scene.reconnecting:
            self._has_chosen_rules = False
        elif table.phase is not Phase.PLAYING and not self._has_chosen_rules:
            self._has_chosen_rules = True
            self._do(SetOption("rules", rules, while_hosting=True))

    def _deal_at(self, scene: Scene) -> None:
        table, pace = scene.table, self._plan.pace
        cancelled, self._counting = self._counting, scene.deal_at is not None
        ours = table and (table.host == scene.me or self._plan.deals_as_guest)
        if not table or not ours or table.phase is Phase.PLAYING or self._counting:
            self._timers.cancel("deal")
            return
        here = sum(member.awake for member in table.people)
        if scene.reconnecting or here < (1 if table.games else self._plan.start_at):
            self._timers.cancel("deal")
            return
        wait = max(REMATCH_WAIT, 4 * pace) if table.games else FIRST_DEAL_WAIT
        deal = Deal(min(3.0, 3 * pace))
        self._timers.ensure("deal", AFTER_A_CANCEL if cancelled else wait, lambda: self._do(deal))
