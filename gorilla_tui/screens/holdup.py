"""Whatever holds the game up: a pause, a lost host, missing players or a void race."""

from typing import NamedTuple

from textual.geometry import Region

from engine.game import Need
from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.language import N_, _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.glyphs import wrapped
from gorilla_tui.widgets.keys import Key, draw_keys
from net.api.intents import GoOnWithout
from net.api.scene import Scene, WayOut
from net.model.actions import SetPaused
from net.model.table import LinkQuality, Presence

_ADVICE = {
    None: N_("Play goes on as soon as they are back."),
    WayOut.GO_ON: N_("Play goes on when they are back. Or bots can play their cards."),
    WayOut.AGREE: N_("Bots can play their cards, if two of you choose it."),
    WayOut.AGREED: N_("One more player must choose to go on without them."),
    WayOut.NEW_DEAL: N_("Play goes on when they are back. Or you can start a new game."),
}


class Holdup(NamedTuple):
    title: str
    text: str
    keys: tuple[Key, ...] = ()


def holdup(screen: Screen) -> Holdup | None:
    scene = screen.scene
    if waiting := scene.waiting:
        label = _("New deal") if waiting.way_out is WayOut.NEW_DEAL else _("Go on without them")
        key = Key("o", screen.sends(GoOnWithout()), label, lit=True)
        return Holdup(
            _("Waiting for {names}").format(names=", ".join(waiting.names)),
            _(_ADVICE[waiting.way_out]),
            () if waiting.way_out in (None, WayOut.AGREED) else (key,),
        )
    if scene.reconnecting:
        return Holdup(_("One moment…"), _("Finding the other laptops again. No card is lost."))
    if scene.table and scene.table.paused_by:
        member = scene.table.member(scene.table.paused_by)
        text = _("{name} has paused the game.").format(name=member.name) if member else ""
        key = Key("p", screen.sends(SetPaused(False)), _("Play on"), lit=True)
        return Holdup("▌▌ " + _("Pause"), text, (key,) if screen.sitting.seated else ())
    if scene.view and scene.view.need is Need.SLAPS and not scene.gorilla:
        return Holdup(_("Get ready!"), _("That race wasn't fair, so the gorilla is coming back."))
    return None


def draw_holdup(canvas: Canvas, area: Region, held: Holdup) -> None:
    box = canvas.middle(min(area.width, 60), min(area.height, 11), area)
    canvas.panel(box, canvas.palette.panel)
    canvas.spot(box, lambda: None)
    x, y, width, height = box.shrink((1, 2, 1, 2))
    title = min(len(wrapped(held.title, width)), 4)
    y += max(height - title - len(wrapped(held.text, width)) - 1 - 2 * len(held.keys), 0) // 2
    y = canvas.paragraph(Region(x, y, width, title), held.title, canvas.palette.title)
    y = canvas.paragraph(Region(x, y + 1, width, 3), held.text, canvas.palette.text)
    draw_keys(canvas, Region(box.x, min(y + 1, box.bottom - 2), box.width, 1), held.keys)


def table_alert(scene: Scene) -> str:
    """What everyone at the table should know, though play can go on."""
    if scene.table is None:
        return ""
    if scene.reconnecting:
        return _("Finding the other laptops again. No card is lost.")
    for member in scene.table.people:
        if member.accusers and (accuser := scene.table.member(member.accusers[0])):
            text = _("{name} asks to remove {target} (see the menu).")
            return text.format(name=accuser.name, target=member.name)
    for member in scene.table.people:
        if member.link is LinkQuality.UNFAIR and member.presence is Presence.HERE:
            return _("{name}'s Wi-Fi is too slow for a fair race.").format(name=member.name)
    return ""
