"""The menus of someone who is at a table."""

from gorilla_tui.screens.menu import Choice, Menu
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.settings import SettingsMenu
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Command
from gorilla_tui.widgets.keys import Key
from net.api.intents import Leave
from net.model.actions import React, Reaction, Remove, SetLocked, SetPaused, WantSeat
from net.model.table import Member, Phase


def leave(screen: Screen) -> Command:
    """Only a running game is worth a question."""
    return screen.opens(Leaving) if screen.sitting.playing else screen.sends(Leave())


def seat_key(screen: Screen) -> Key:
    me = screen.sitting.me
    if screen.sitting.seated or (me and me.wants_seat):
        return Key("w", screen.sends(WantSeat(False)), _("Just watch"))
    return Key("w", screen.sends(WantSeat(True)), _("Take a seat"))


class Leaving(Menu):
    def title(self) -> str:
        return _("Leave this game?")

    def text(self) -> str:
        return _("Your cards are kept, and you can come back from the home screen.")

    def choices(self) -> list[Choice]:
        return [
            Choice(_("Keep playing"), self.close, "n"),
            Choice(_("Leave the table"), self.closing(self.sends(Leave())), "l"),
            Choice(_("Quit Gorilla"), self.app.exit, "x"),
        ]


class Reactions(Menu):
    width = 36

    def title(self) -> str:
        return _("React")

    def choices(self) -> list[Choice]:
        return [
            Choice(_(words.REACTIONS[reaction]), self.closing(self.sends(React(reaction))), key)
            for reaction, key in zip(Reaction, "bohz", strict=True)
        ]


class People(Menu):
    width = 56

    def title(self) -> str:
        return _("Remove someone")

    def text(self) -> str:
        return _("Removing a player who is here takes two players: each must ask.")

    def choices(self) -> list[Choice]:
        table = self.scene.table
        if table is None:
            return []
        seats = table.people if table.phase is Phase.PLAYING else table.seats
        return [
            Choice(member.name, self.closing(self.sends(Remove(member.id))), value=note)
            for member, note in (
                *((member, _removal_note(member)) for member in seats if not member.filler),
                *((member, _("watching")) for member in table.spectators),
            )
            if member.id != self.scene.me
        ]


def _removal_note(member: Member) -> str:
    return _("one has asked") if member.accusers else words.standing(member)


class TableMenu(Menu):
    def title(self) -> str:
        return _("Menu")

    def choices(self) -> list[Choice]:
        table, choices = self.scene.table, []
        if table and self.sitting.playing:
            paused = table.paused_by is not None
            pause = self.closing(self.sends(SetPaused(not paused)))
            choices.append(Choice(_("Play on") if paused else _("Pause"), pause, "p"))
        elif table:
            key = seat_key(self)
            choices.append(Choice(key.label, self.closing(key.command), "w"))
        choices.append(Choice(_("React"), self.closing(self.opens(Reactions)), "r"))
        if table and self.sitting.seated and not self.scene.solo:
            lock = self.sends(SetLocked(not table.locked))
            choices += [
                Choice(_("Lock the table"), lock, "l", words.on_or_off(table.locked)),
                Choice(_("Remove someone"), self.closing(self.opens(People)), "x"),
            ]
        return [
            *choices,
            Choice(_("Rules"), self.closing(self.opens(Rules)), "h"),
            Choice(_("Settings"), self.closing(self.opens(SettingsMenu)), "o"),
            Choice(_("Leave the table"), self.closing(leave(self)), "q"),
        ]
