"""The sheets that open over a table, and the buttons that several frames share."""

from msgspec.structs import replace

from gorilla_tui.phones.orders import Depart
from gorilla_tui.state.options import next_timer, removable
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.web.frame import Button, Sheet
from net.model.actions import React, Reaction, Remove, SetLocked, SetPaused, WantSeat
from net.model.table import Table


def menu() -> Button:
    return Button(_("Menu"), "m Escape", opens="menu")


def rules() -> Button:
    return Button(_("Rules"), "h", opens="rules")


def react() -> Button:
    return Button(_("React"), "r", opens="reactions")


def recap() -> Button:
    return Button(_("What happened"), "l", opens="story")


def mute() -> Button:
    return Button(_("Sound"), "u", stays=True, mutes=True)


def pause(table: TableState) -> Button:
    return Button(_("Play on") if table.paused else _("Pause"), "p", SetPaused(not table.paused))


def sit(table: TableState, saved: SavedPhone) -> Button:
    if table.wants_seat:
        return Button(_("Just watch"), "w", WantSeat(False))
    # A television was asked no name, so it goes back to give one.
    return Button(_("Take a seat"), "w", WantSeat(True) if saved.name else Depart())


def leave(table: TableState) -> Button:
    """Only a running game is worth a question."""
    button = Button(_("Leave the table"), "q")
    return replace(button, opens="leaving") if table.playing else replace(button, do=Depart())


def table_options(table: Table) -> list[Button]:
    locked = words.on_or_off(table.locked)
    return [
        Button(_("Turn timer"), "t", next_timer(table), note=words.timer(table), stays=True),
        Button(_("Lock the table"), "l", SetLocked(not table.locked), note=locked, stays=True),
    ]


def sheets(table: TableState, at: Table, saved: SavedPhone) -> dict[str, Sheet]:
    rows = [pause(table) if table.playing else sit(table, saved), react(), mute()]
    rows += [replace(recap(), keys="e")] * table.playing
    reactions = [
        Button(_(words.REACTIONS[reaction]), words.REACTION_KEYS[reaction], React(reaction))
        for reaction in Reaction
    ]
    found = {"reactions": Sheet(_("React"), "", reactions)}
    if table.seated:
        rows += [*table_options(at), Button(_("Remove someone"), "x", opens="people")]
        people = [
            Button(member.name, do=Remove(member.id), note=note)
            for member, note in removable(at, table.scene.me)
        ]
        text = _("Two players must ask, unless that player has been away for 30 s.")
        found["people"] = Sheet(_("Remove someone"), text, people)
    if table.playing:
        choices = [Button(_("Keep playing"), "n"), Button(_("Leave the table"), "l", Depart())]
        text = _("Your cards are kept, and you can come back.")
        found["leaving"] = Sheet(_("Leave this game?"), text, choices)
    return found | {"menu": Sheet(_("Menu"), "", [*rows, rules(), leave(table)])}
