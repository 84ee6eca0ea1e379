"""The screens that are kept for the life of the app, and the one that each scene calls for."""

from gorilla_tui.screens.base import GameScreen
from gorilla_tui.screens.doctor import Doctor
from gorilla_tui.screens.home import Home, Levels
from gorilla_tui.screens.lobby import Lobby, Options
from gorilla_tui.screens.phones import Phones, PhoneTrouble
from gorilla_tui.screens.practice import Practice
from gorilla_tui.screens.prompt import (
    AddressPrompt,
    FirstNamePrompt,
    NamePrompt,
    NewcomerPrompt,
    TablePrompt,
)
from gorilla_tui.screens.race import Race
from gorilla_tui.screens.recap import Recap
from gorilla_tui.screens.replays import Replays
from gorilla_tui.screens.result import Result
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.settings import Departures, SettingsMenu
from gorilla_tui.screens.table import Table
from gorilla_tui.screens.table_menus import Leaving, People, Reactions, TableMenu
from gorilla_tui.screens.television import Television
from gorilla_tui.screens.too_small import TooSmall
from gorilla_tui.screens.waiting import Waiting
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.stage import Stage, stage_of

# Each is installed under its class's name, by which a key opens it.
SCREENS: tuple[type[GameScreen], ...] = (
    *(Home, Waiting, Lobby, Table, Television, Result, Practice, Race, TooSmall),
    *(FirstNamePrompt, NamePrompt, TablePrompt, AddressPrompt, Rules, Options, Levels, Recap),
    *(NewcomerPrompt, Departures),
    *(TableMenu, Leaving, Reactions, People, SettingsMenu, Doctor, Replays, Phones, PhoneTrouble),
)
# Those that nobody should have to wait for, the most urgent first.
READY_AT_HOME = (Lobby, SettingsMenu)
READY_AT_A_TABLE = (Race, Table, TableMenu, Leaving, Reactions, SettingsMenu, Rules, Result)
_STAGES: dict[Stage, type[GameScreen]] = {
    Stage.HOME: Home,
    Stage.WAITING: Waiting,
    Stage.LOBBY: Lobby,
    Stage.TABLE: Table,
    Stage.TELEVISION: Television,
    Stage.RESULT: Result,
}


def screen_for(state: AppState) -> tuple[type[GameScreen], float]:
    """And the time at which that changes by itself."""
    if state.coach:
        return Practice, state.coach.due
    moment = Moment(state.clock())
    return _STAGES[stage_of(state.table, moment, state.animated)], moment.changes_at
