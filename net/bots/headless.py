"""Plays at a table as a person would, by reading a peer's scenes and sending the peer intents."""

from collections.abc import Callable

from msgspec import Struct

from engine.bots import BOT_SETTINGS, Level
from engine.events import Won
from engine.game import Rules
from net.api.intents import Intent, Leave
from net.api.scene import ActionDenied, GameEvents, Notification, Scene
from net.bots.seat_bot import SeatBot
from net.bots.slapper import Slapper
from net.model.actions import Deal, Denial, SetOption, SetPaused
from net.model.member import Presence
from net.model.table import Phase
from net.wire.peer_io import PeerIO, Timers

FIRST_DEAL_WAIT = 1.0  # Seconds before a first deal, in which tables that opened together merge.
REMATCH_WAIT = 0.3  # The fewest seconds before a rematch, in which bots that have finished leave.
WAIT_AFTER_A_CANCEL = 15.0  # Seconds before dealing again, after a stopped countdown or game.


class AutoplaySettings(Struct, frozen=True, kw_only=True):
    """The settings of a `HeadlessPlayer`: how fast it plays, when it deals and when it leaves."""

    pace: float = 1.0  # The seconds that each move takes.
    reaction: float | None = None  # The seconds that a slap takes. With None, the time varies.
    start_at: int = 3  # The first game is dealt once this many people have a seat.
    games: int | None = None  # The bot leaves after it has seen this many games won.
    deals_as_guest: bool = False  # The bot starts deals even when it is not the host.
    rules: Rules | None = None  # The rules to set while the bot hosts. None changes nothing.


class HeadlessPlayer:
    """A bot that takes the part of a peer's screen and player, as in `gorilla-tui bot`."""

    def __init__(self, io: PeerIO, do: Callable[[Intent], None], plan: AutoplaySettings) -> None:
        self._do, self._plan = do, plan
        bot_settings = BOT_SETTINGS[Level.NORMAL]
        self._bot = SeatBot(io, bot_settings, do, plan.pace)
        self._slapper = Slapper(io, bot_settings, do, plan.reaction)
        self._timers = Timers(io)
        self._is_counting_down = False
        self._games_won = 0
        self._has_chosen_rules = False  # This is reset whenever the bot stops hosting.

    def see(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        for notification in notifications:
            match notification:
                case GameEvents(events=events):
                    self._games_won += sum(isinstance(event, Won) for event in events)
                case ActionDenied(Denial.PAUSED):
                    self._bot.think_again()
        if self._plan.games is not None and self._games_won >= self._plan.games:
            self._timers.stop()
            self._bot.stop()
            self._slapper.stop()
            if scene.table:
                self._do(Leave())
            return
        if scene.table and scene.view and scene.view.seat is not None:
            self._bot.see(scene.view, may_move=not scene.held_up)
        else:
            self._bot.think_again()  # After rejoining, the bot may face the same turn again.
        pauser = scene.table and scene.table.member(scene.table.paused_by)
        if pauser and pauser.presence is Presence.QUIT:
            self._timers.ensure("unpause", 1.0, lambda: self._do(SetPaused(False)))
        self._slapper.see(scene.gorilla)
        self._choose_rules(scene)
        self._schedule_deal(scene)

    def _choose_rules(self, scene: Scene) -> None:
        """Set the rules only once, so that a player can still choose other rules afterwards."""
        table, rules = scene.table, self._plan.rules
        if not (table and rules and table.host == scene.me) or scene.reconnecting:
            self._has_chosen_rules = False
        elif table.phase is not Phase.PLAYING and not self._has_chosen_rules:
            self._has_chosen_rules = True
            self._do(SetOption("rules", rules, while_hosting=True))

    def _schedule_deal(self, scene: Scene) -> None:
        table, pace = scene.table, self._plan.pace
        cancelled, self._is_counting_down = self._is_counting_down, scene.deal_at is not None
        may_deal = table and (table.host == scene.me or self._plan.deals_as_guest)
        if not table or not may_deal or table.phase is Phase.PLAYING or self._is_counting_down:
            self._timers.cancel("deal")
            return
        here = sum(member.awake for member in table.people)
        if scene.reconnecting or here < (1 if table.games else self._plan.start_at):
            self._timers.cancel("deal")
            return
        wait = max(REMATCH_WAIT, 4 * pace) if table.games else FIRST_DEAL_WAIT
        was_stopped = bool(table.game_ends and table.game_ends[-1].stopped)
        deal = Deal(min(3.0, 3 * pace))
        self._timers.ensure(
            "deal",
            WAIT_AFTER_A_CANCEL if cancelled or was_stopped else wait,
            lambda: self._do(deal),
        )
