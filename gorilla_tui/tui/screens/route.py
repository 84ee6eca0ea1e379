"""The screens that are kept for the life of the app, and the one that each scene calls for."""

from importlib import import_module

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.stage import stage_of
from gorilla_tui.tui.screens.base import GameScreen

# By module, the classes that a key or a scene can name. Importing them all would slow the launch.
SCREENS = {
    "doctor": ("Doctor",),
    "home": ("Home", "Levels"),
    "lobby": ("Lobby", "Options"),
    "add_phone": ("AddPhone", "PhoneTrouble"),
    "practice": ("Practice",),
    "prompt": ("FirstNamePrompt", "NamePrompt", "NewcomerPrompt", "TablePrompt", "AddressPrompt"),
    "race": ("Race",),
    "recap": ("Recap",),
    "replays": ("Replays",),
    "result": ("Result",),
    "rules": ("Rules",),
    "settings": ("SettingsMenu", "Departures"),
    "table": ("Table",),
    "table_menus": ("TableMenu", "Leaving", "Reactions", "People"),
    "television": ("Television",),
    "too_small": ("TooSmall",),
    "waiting": ("Waiting",),
}
# Those that nobody should have to wait for, the most urgent first.
READY_AT_HOME = ("Lobby", "SettingsMenu")
READY_AT_A_TABLE = (
    "Race",
    "Table",
    "TableMenu",
    "Leaving",
    "Reactions",
    "SettingsMenu",
    "Rules",
    "Result",
)


def screen_class(name: str) -> type[GameScreen]:
    (module,) = (module for module, names in SCREENS.items() if name in names)
    kind: type[GameScreen] = getattr(import_module(f"gorilla_tui.tui.screens.{module}"), name)
    return kind


def screen_for(state: AppState) -> tuple[str, float]:
    """And the time at which that changes by itself. A stage's screen has the stage's name."""
    if state.coach:
        return "Practice", state.coach.due
    moment = Moment(state.clock())
    return stage_of(state.table, moment, state.animated).title(), moment.changes_at
