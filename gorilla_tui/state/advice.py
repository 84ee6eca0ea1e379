"""What to tell someone at a table: what to do next, and whatever holds the game up."""

from typing import NamedTuple

from engine.game import Need
from engine.view import View
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from net.api.intents import GoOnWithout
from net.api.scene import Scene, WayOut
from net.model.actions import SetPaused
from net.model.table import LinkQuality, Presence

_WAITING = {
    None: N_("Play goes on as soon as they are back."),
    WayOut.GO_ON: N_("Play goes on when they are back. Or bots can play their cards."),
    WayOut.AGREE: N_("Bots can play their cards, if two of you choose it."),
    WayOut.AGREED: N_("One more player must choose to go on without them."),
    WayOut.NEW_DEAL: N_("Play goes on when they are back. Or you can start a new game."),
}


class Holdup(NamedTuple):
    title: str
    text: str
    remedy: GoOnWithout | SetPaused | None = None  # what this player can do about it
    label: str = ""  # the remedy's


def holdup(table: TableState) -> Holdup | None:
    """A pause, a lost host, missing players or a void race."""
    scene = table.scene
    if waiting := scene.waiting:
        return Holdup(
            _("Waiting for {names}").format(names=", ".join(waiting.names)),
            _(_WAITING[waiting.way_out]),
            None if waiting.way_out in (None, WayOut.AGREED) else GoOnWithout(),
            _("New deal") if waiting.way_out is WayOut.NEW_DEAL else _("Go on without them"),
        )
    if scene.reconnecting:
        return Holdup(_("One moment…"), _("Finding the other laptops again. No card is lost."))
    if scene.table and scene.table.paused_by:
        member = scene.table.member(scene.table.paused_by)
        text = _("{name} has paused the game.").format(name=member.name) if member else ""
        remedy = SetPaused(False) if table.seated else None
        return Holdup("▌▌ " + _("Pause"), text, remedy, _("Play on"))
    if scene.view and scene.view.need is Need.SLAPS and not scene.gorilla:
        return Holdup(_("Get ready!"), _("That race wasn't fair, so the gorilla is coming back."))
    return None


def on_the_way(table: TableState) -> Holdup:
    """While there are no cards to show."""
    if table.scene.table:
        return holdup(table) or Holdup(_("One moment…"), _("The cards are on their way."))
    return Holdup(_("Looking for the table…"), _("It will appear here by itself."))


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


def next_step(table: TableState, view: View, cursor: HandCursor) -> str:
    if not view.hand or view.need in (Need.SLAPS, Need.NOTHING):
        return ""
    if view.may_call and len(view.hand) == 1:
        return _("One card left: press G to call Gorilla!")
    if not view.my_turn or holdup(table):
        return _("{name}'s turn").format(name=table.seats[view.turn].name)
    if not view.playable:
        return _("Nothing fits: draw a card!")
    if reason := view.why_not(card := cursor.card(view)):
        return _(words.REFUSALS[reason])
    return _("Your turn! Play the {card}?").format(card=words.card_name(card))
