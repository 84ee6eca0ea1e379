"""Finds a screen's class by name, and chooses the main screen for the current scene.

Screens are imported on demand, because importing them all would slow the launch. Once created, a
screen is kept until the app exits, because mounting it again would delay the gorilla.
"""

from importlib import import_module

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import screen_kind_of
from gorilla_tui.tui.screens.base import GameScreen

# For each module of this package, the names of its screens. A name is the class's name without
# "Screen".
SCREENS = {
    "doctor": ("Doctor",),
    "home": ("Home",),
    "lobby": ("Lobby",),
    "add_phone": ("AddPhone", "PhoneHelp"),
    "menu": ("ControlMenu", "Age"),
    "people": ("People",),
    "practice": ("Practice",),
    "prompt": ("Prompt", "FirstLaunchPrompt"),
    "race": ("Race",),
    "recap": ("Recap",),
    "replays": ("Replays", "Replay"),
    "result": ("Result",),
    "road": ("Road",),
    "rules": ("Rules",),
    "standings": ("Standings",),
    "table": ("Table",),
    "television": ("Television",),
    "too_small": ("TooSmall",),
    "waiting": ("Waiting",),
}
# The screens that the app prepares in advance, so that they open at once. The most urgent comes
# first.
READY_AT_HOME = ("Lobby", "ControlMenu")
READY_AT_A_TABLE = ("Race", "Table", "ControlMenu", "Result")


def screen_class(name: str) -> type[GameScreen]:
    (module_name,) = (module for module, names in SCREENS.items() if name in names)
    module = import_module(f"gorilla_tui.tui.screens.{module_name}")
    kind: type[GameScreen] = getattr(module, f"{name}Screen")
    return kind


def screen_for(state: AppState) -> tuple[str, float]:
    """Return the name of the main screen to show now, and the time at which that may change."""
    if state.player.practice_round:
        return "Practice", state.player.practice_round.due
    render_time = RenderTime(state.clock())
    kind = screen_kind_of(state.table, render_time, state.player.animated)
    return kind.title(), render_time.changes_at
