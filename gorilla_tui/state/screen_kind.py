"""Decides which kind of screen to show for the current scene."""

from enum import StrEnum, auto

from gorilla_tui.state.effects import RIBBON_SECONDS
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.table_state import TableState
from net.model.table import Phase


class ScreenKind(StrEnum):
    """The main screens of the game, which each front end draws in its own way."""

    HOME = auto()
    WAITING = auto()  # The player is joining a table, or is at one whose cards can't be shown yet.
    LOBBY = auto()
    TABLE = auto()  # This screen shows a game to a player who holds cards.
    TELEVISION = auto()  # This screen shows a game to a spectator.
    RESULT = auto()


def screen_kind_of(state: TableState, render_time: RenderTime, animated: bool) -> ScreenKind:
    scene = state.scene
    if scene.table is None:
        return ScreenKind.WAITING if scene.joining else ScreenKind.HOME
    if scene.table.phase is Phase.LOBBY and not scene.waiting:
        return ScreenKind.LOBBY
    if scene.view is None or scene.setup is None:
        return ScreenKind.LOBBY if scene.table.phase is Phase.OVER else ScreenKind.WAITING
    game = ScreenKind.TELEVISION if scene.view.seat is None else ScreenKind.TABLE
    if scene.table.phase is not Phase.OVER:
        return game
    if animated and render_time.before(state.effects.won_at + RIBBON_SECONDS):
        return game  # The winning card stays in sight briefly before the result is shown.
    return ScreenKind.LOBBY if scene.view.winner is None else ScreenKind.RESULT
