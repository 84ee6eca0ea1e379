"""What a player may do now. One function for each place lists its controls.

The front ends only lay these out, so a control that is added here appears in all three.
"""

from functools import lru_cache

from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import game, home, lobby, menus, visitor
from gorilla_tui.state.controls.control import Control, Page, Place, Question, use
from gorilla_tui.state.controls.settings import sound
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.player import Player
from gorilla_tui.state.stage import Stage, stage_of

__all__ = ["Control", "Page", "Place", "Question", "laptops_place", "place_for", "use"]


def place_for(stage: Stage, player: Player, laptop: AppState | None = None) -> Place:
    """A phone has no `laptop`, and so none of the controls that belong to one."""
    return replace(_stage(stage, player, laptop), replies=menus.replies(player, laptop))


def _stage(stage: Stage, player: Player, laptop: AppState | None) -> Place:
    table, view = player.table.scene.table, player.table.scene.view
    match stage:
        case Stage.HOME if laptop:
            return home.home(laptop)
        case Stage.HOME:
            more = menus.my_animal(player), menus.standings(), sound(None), menus.rules()
            return visitor.home(player, *more)
        case Stage.LOBBY if table:
            return lobby.lobby(player, laptop, table)
        case Stage.RESULT if table:
            return lobby.result(player, laptop, table)
        case Stage.TABLE if view and player.coach:
            return game.practice(player, laptop, player.coach, view)
        case Stage.TABLE | Stage.TELEVISION if table and view:
            return game.game(player, laptop, table, view)
    return game.waiting(player, laptop)


def laptops_place(laptop: AppState) -> Place:
    """For the laptop's own screen. It is built again only when something in it may have changed."""
    player, table = laptop.player, laptop.table
    stage = stage_of(table, Moment(laptop.clock()), player.animated)
    chosen = player.person, player.rules, laptop.settings.values
    sources = table, table.version, chosen, laptop.invitation
    return _cached(stage, laptop, sources)


@lru_cache(maxsize=1)
def _cached(stage: Stage, laptop: AppState, sources: object) -> Place:
    return place_for(stage, laptop.player, laptop)
