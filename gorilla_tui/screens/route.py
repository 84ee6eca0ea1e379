"""The screens that are kept for the life of the app, and the one that each scene calls for."""

from math import inf

from gorilla_tui.screens.base import GameScreen
from gorilla_tui.screens.doctor import Doctor
from gorilla_tui.screens.home import Home
from gorilla_tui.screens.lobby import Lobby, Options
from gorilla_tui.screens.practice import Practice
from gorilla_tui.screens.prompt import AddressPrompt, FirstNamePrompt, NamePrompt, TablePrompt
from gorilla_tui.screens.race import Race
from gorilla_tui.screens.replays import Replays
from gorilla_tui.screens.result import Result
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.settings import SettingsMenu
from gorilla_tui.screens.table import Table
from gorilla_tui.screens.table_menus import Leaving, People, Reactions, TableMenu
from gorilla_tui.screens.television import Television
from gorilla_tui.screens.too_small import TooSmall
from gorilla_tui.screens.waiting import Waiting
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.effects import RIBBON
from net.model.table import Phase

# Each is installed under its class's name, by which a key opens it.
SCREENS: tuple[type[GameScreen], ...] = (
    *(Home, Waiting, Lobby, Table, Television, Result, Practice, Race, TooSmall),
    *(FirstNamePrompt, NamePrompt, TablePrompt, AddressPrompt, Rules, Options),
    *(TableMenu, Leaving, Reactions, People, SettingsMenu, Doctor, Replays),
)
# Those that nobody should have to wait for, the most urgent first.
READY_AT_HOME = (Lobby, SettingsMenu)
READY_AT_A_TABLE = (Race, Table, TableMenu, Leaving, Reactions, SettingsMenu, Rules, Result)


def screen_for(state: AppState) -> tuple[type[GameScreen], float]:
    """And the time at which that changes by itself."""
    scene = state.table.scene
    if state.coach:
        return Practice, state.coach.due
    if scene.table is None:
        return Waiting if scene.joining else Home, inf
    if scene.table.phase is Phase.LOBBY and not scene.waiting:
        return Lobby, inf
    if scene.view is None or scene.setup is None:
        return Lobby if scene.table.phase is Phase.OVER else Waiting, inf
    game = Television if scene.view.seat is None else Table
    if scene.table.phase is not Phase.OVER:
        return game, inf
    admired_at = state.table.effects.won_at + RIBBON  # the winning card has its moment first
    if state.animated and state.clock() < admired_at:
        return game, admired_at
    return Lobby if scene.view.winner is None else Result, inf
