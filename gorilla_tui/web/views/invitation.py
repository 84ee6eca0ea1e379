"""Adds the two offers that lead a child between their own game and the laptop's table."""

from msgspec.structs import replace

from gorilla_tui.state.controls import ControlSet
from gorilla_tui.state.hints import pointed_at
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text.language import _
from gorilla_tui.web.page_content import PageContent
from gorilla_tui.web.pictures import icon_id
from gorilla_tui.web.views.buttons import button, buttons


def with_invitation(
    content: PageContent, player: Player, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    """Add the button that joins the laptop's table, for as long as the player is invited."""
    together = control_set.find("together")
    if not (together and player.invitation.stands):
        return content
    view = player.table.scene.view
    is_pointed_at = view is not None and pointed_at(player, view, render_time) == together.id
    invitation = replace(button(together), lit=False, pointed=is_pointed_at)
    if player.is_young and player.invitation.is_spoken(render_time):
        content = replace(content, say=_("Come and play with us!"))
    return replace(content, invitation=invitation)


def lessons_first(control_set: ControlSet) -> PageContent | None:
    """Build the screen that offers Learn to a new young child at a table, if that offer stands."""
    if not (answers := buttons(control_set.answers("learn first"))):
        return None
    learn, stay = answers
    title = _("Do you want to learn first?")
    return PageContent(
        screen_kind="offer",
        title=title,
        say=title,
        ways=[
            replace(learn, picture=icon_id("learn"), lit=True, pointed=True),
            replace(stay, picture=icon_id("together")),
        ],
    )
