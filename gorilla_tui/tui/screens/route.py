"""The screens that are kept for the life of the app, and the one that each scene calls for.

They are loaded by name, since importing them all slows the launch. They are kept, since mounting
one would delay the gorilla.
"""

from importlib import import_module

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import screen_kind_of
from gorilla_tui.tui.screens.base import GameScreen

# By module, the screens that a key or a scene can name, less "Screen".
# Importing them all would slow the launch.
SCREENS = {
    "doctor": ("Doctor",),
    "home": ("Home",),
    "lobby": ("Lobby",),
    "add_phone": ("AddPhone", "PhoneTrouble"),
    "menu": ("ControlMenu",),
    "practice": ("Practice",),
    "prompt": ("Prompt", "FirstNamePrompt"),
    "race": ("Race",),
    "recap": ("Recap",),
    "replays": ("Replays",),
    "result": ("Result",),
    "rules": ("Rules",),
    "standings": ("Standings",),
    "table": ("Table",),
    "television": ("Television",),
    "too_small": ("TooSmall",),
    "waiting": ("Waiting",),
}
# Those that nobody should have to wait for, the most urgent first.
READY_AT_HOME = ("Lobby", "ControlMenu")
READY_AT_A_TABLE = ("Race", "Table", "ControlMenu", "Rules", "Result")


def screen_class(name: str) -> type[GameScreen]:
    (module,) = (module for module, names in SCREENS.items() if name in names)
    kind: type[GameScreen] = getattr(
        import_module(f"gorilla_tui.tui.screens.{module}"), f"{name}Screen"
    )
    return kind


def screen_for(state: AppState) -> tuple[str, float]:
    """The screen's name, which is its stage's, and the time at which to ask again."""
    if state.player.practice_round:
        return "Practice", state.player.practice_round.due
    render_time = RenderTime(state.clock())
    return screen_kind_of(
        state.table, render_time, state.player.animated
    ).title(), render_time.changes_at
