"""Who plays a seat when its person does not: built-in bots, stand-ins and the turn timer."""

from collections.abc import Callable
from functools import partial

from engine.bots import TEMPERS, Level, Temper
from engine.game import Game, Need
from engine.view import view_of
from net.bots.seat_bot import SeatBot, actions_for
from net.host.members import Members
from net.model.actions import GameAction
from net.wire.world import Alarms, World

ABSENCE_WAIT = 15.0


class StandIns:
    def __init__(
        self, world: World, members: Members, act: Callable[[int, GameAction], None]
    ) -> None:
        self.moves_at: float | None = None  # when a bot takes the turn that is being waited for
        self._world, self._members, self._act = world, members, act
        self._alarms = Alarms(world)
        self._bots: dict[int, SeatBot] = {}
        self._awaited: tuple[int, bool] | None = None

    def temper_at(self, seat: int) -> Temper:
        table = self._members.table
        return TEMPERS[table.seats[seat].bot or (Level.GENTLE if table.has_child else Level.NORMAL)]

    def see(self, game: Game, running: bool) -> None:
        for seat, member in enumerate(self._members.table.seats):
            if member.bot or member.stand_in:
                if seat not in self._bots:
                    send = partial(self._act, seat)
                    self._bots[seat] = SeatBot(self._world, self.temper_at(seat), send)
                self._bots[seat].see(view_of(game, seat), running)
            elif bot := self._bots.pop(seat, None):
                bot.stop()
        waits = running and game.need is not Need.SLAPS and game.turn not in self._bots
        self._await(game, (game.turns, bool(self._members.at_seat(game.turn))) if waits else None)

    def stop(self) -> None:
        self._alarms.stop()
        for bot in self._bots.values():
            bot.stop()

    def _await(self, game: Game, awaited: tuple[int, bool] | None) -> None:
        self._game = game
        if awaited == self._awaited:
            return
        self._awaited, self.moves_at = awaited, None
        self._alarms.cancel("turn")
        if awaited is None:
            return
        timer, present = self._members.table.turn_timer, awaited[1]
        if wait := timer if present else min(timer or ABSENCE_WAIT, ABSENCE_WAIT):
            self.moves_at = self._world.now() + wait
            self._alarms.set("turn", wait, self._take_turn)

    def _take_turn(self) -> None:
        seat, members = self._game.turn, self._members
        if not members.at_seat(seat):
            members.stand_in_for(members.table.seats[seat].id)
        view = view_of(self._game, seat)
        for action in actions_for(view, self.temper_at(seat), self._world.dice, forgets=False):
            self._act(seat, action)
