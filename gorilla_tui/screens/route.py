"""The screen that each scene calls for."""

from typing import TYPE_CHECKING

from gorilla_tui.screens.home import Home
from gorilla_tui.screens.lobby import Lobby
from gorilla_tui.screens.result import Result
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table import Table
from gorilla_tui.screens.television import Television
from gorilla_tui.screens.waiting import Waiting
from gorilla_tui.state.effects import RIBBON
from gorilla_tui.widgets.canvas import Canvas
from net.model.table import Phase

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp


def screen_for(app: "GorillaApp", canvas: Canvas) -> type[Screen]:
    scene = app.sitting.scene
    if scene.table is None:
        return Waiting if scene.joining else Home
    if scene.table.phase is Phase.LOBBY and not scene.waiting:
        return Lobby
    if scene.view is None or scene.setup is None:
        return Lobby if scene.table.phase is Phase.OVER else Waiting
    if scene.table.phase is Phase.OVER:
        # The winning card has its moment first.
        animated = app.player.settings.values.animation
        if not (animated and canvas.before(app.sitting.effects.won_at + RIBBON)):
            return Lobby if scene.view.winner is None else Result
    return Television if scene.view.seat is None else Table
