"""Chooses the controls of a screen at a table, on the way to one, or in the practice round."""

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import game, lobby
from gorilla_tui.state.controls.control import ControlSet
from gorilla_tui.state.player import Player
from gorilla_tui.state.screen_kind import ScreenKind


def controls_away_from_home(
    kind: ScreenKind, player: Player, laptop: AppState | None
) -> ControlSet:
    table, view = player.table.scene.table, player.table.scene.view
    match kind:
        case ScreenKind.LOBBY if table:
            return lobby.lobby(player, laptop, table)
        case ScreenKind.RESULT if table:
            return lobby.result(player, laptop, table)
        case ScreenKind.TABLE if view and player.practice_round:
            return game.practice(player, laptop, player.practice_round, view)
        case ScreenKind.TABLE | ScreenKind.TELEVISION if table and view:
            return game.game(player, laptop, table, view)
    return game.waiting(player, laptop)
