"""Which kind of screen a scene calls for."""

from enum import StrEnum, auto

from gorilla_tui.state.effects import RIBBON
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.table_state import TableState
from net.model.table import Phase


class ScreenKind(StrEnum):
    HOME = auto()
    WAITING = auto()  # on the way to a table, or at one whose cards can't be shown yet
    LOBBY = auto()
    TABLE = auto()
    TELEVISION = auto()  # the game, for those who watch
    RESULT = auto()


def screen_kind_of(table: TableState, render_time: RenderTime, animated: bool) -> ScreenKind:
    scene = table.scene
    if scene.table is None:
        return ScreenKind.WAITING if scene.joining else ScreenKind.HOME
    if scene.table.phase is Phase.LOBBY and not scene.waiting:
        return ScreenKind.LOBBY
    if scene.view is None or scene.setup is None:
        return ScreenKind.LOBBY if scene.table.phase is Phase.OVER else ScreenKind.WAITING
    game = ScreenKind.TELEVISION if scene.view.seat is None else ScreenKind.TABLE
    if scene.table.phase is not Phase.OVER:
        return game
    if animated and render_time.before(table.effects.won_at + RIBBON):
        return game  # the winning card has its moment first
    return ScreenKind.LOBBY if scene.view.winner is None else ScreenKind.RESULT
