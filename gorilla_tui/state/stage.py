"""Which kind of screen a scene calls for."""

from enum import StrEnum, auto

from gorilla_tui.state.effects import RIBBON
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.table_state import TableState
from net.model.table import Phase


class Stage(StrEnum):
    HOME = auto()
    WAITING = auto()  # on the way to a table, or at one whose cards can't be shown yet
    LOBBY = auto()
    TABLE = auto()
    TELEVISION = auto()  # the game, for those who watch
    RESULT = auto()


def stage_of(table: TableState, moment: Moment, animated: bool) -> Stage:
    scene = table.scene
    if scene.table is None:
        return Stage.WAITING if scene.joining else Stage.HOME
    if scene.table.phase is Phase.LOBBY and not scene.waiting:
        return Stage.LOBBY
    if scene.view is None or scene.setup is None:
        return Stage.LOBBY if scene.table.phase is Phase.OVER else Stage.WAITING
    game = Stage.TELEVISION if scene.view.seat is None else Stage.TABLE
    if scene.table.phase is not Phase.OVER:
        return game
    if animated and moment.before(table.effects.won_at + RIBBON):
        return game  # the winning card has its moment first
    return Stage.LOBBY if scene.view.winner is None else Stage.RESULT
