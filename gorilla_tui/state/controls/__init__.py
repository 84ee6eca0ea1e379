"""Lists what a player may do now. Each screen and menu has a function that builds its controls.

The front ends only lay the controls out, so a control that is added here appears in all three.
"""

from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import home, menus, phone_player
from gorilla_tui.state.controls.control import Control, ControlSet, InfoScreen, TextPrompt, use
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind, screen_kind_of

__all__ = [
    "Control",
    "ControlSet",
    "InfoScreen",
    "TextPrompt",
    "controls_for",
    "laptop_controls",
    "use",
]


def controls_for(kind: ScreenKind, player: Player, laptop: AppState | None = None) -> ControlSet:
    """List a screen's controls. `laptop` is None for a phone, which gets no laptop controls."""
    return replace(_controls_of(kind, player, laptop), replies=menus.replies(player, laptop))


def _controls_of(kind: ScreenKind, player: Player, laptop: AppState | None) -> ControlSet:
    if kind is not ScreenKind.HOME:
        # This import is delayed, because home is painted before the rest of the game is loaded.
        from gorilla_tui.state.controls.away_from_home import controls_away_from_home

        return controls_away_from_home(kind, player, laptop)
    if laptop:
        return home.home(laptop)
    more = menus.my_animal(player), menus.standings(), sound(None), menus.rules()
    return phone_player.home(player, *more)


class _LatestControls:
    """The laptop's controls, and the values whose change must cause them to be built again.

    `lru_cache` would not do, since the stored people and standings cannot be hashed.
    """

    cache_key: object = None
    control_set = ControlSet()


_latest = _LatestControls()


def laptop_controls(laptop: AppState) -> ControlSet:
    """List the controls of the laptop's own screen, reusing the last list if nothing changed."""
    player, table = laptop.player, laptop.table
    kind = screen_kind_of(table, RenderTime(laptop.clock()), player.animated)
    chosen = player.person, player.age_question, player.wants_other_rules, laptop.settings.values
    stored = laptop.people.stored, laptop.standings.contents
    inputs = kind, laptop, table, table.version, player.real.claim, chosen, stored
    if (cache_key := (inputs, laptop.phones_status)) != _latest.cache_key:
        _latest.control_set, _latest.cache_key = controls_for(kind, player, laptop), cache_key
    return _latest.control_set
