"""The menus of someone who is at a table."""

from typing import ClassVar

from gorilla_tui.state.options import removable
from gorilla_tui.text import words
from gorilla_tui.text.changes import listed
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.tui.screens.base import Bindings, GameScreen
from gorilla_tui.tui.screens.menu import MENU_KEYS, Menu, row
from gorilla_tui.tui.widgets.choice_list import Choice
from net.api.intents import Intent, Leave
from net.model.actions import React, Reaction, Remove, SetLocked, SetTurnTimer


class TableMenu(Menu):
    HEADING = N_("Menu")
    BINDINGS: ClassVar[Bindings] = [
        row("p", "pause", N_("Pause")),
        row("p", "play_on", N_("Play on")),
        row("w", "sit(True)", N_("Take a seat")),
        row("w", "sit(False)", N_("Just watch")),
        row("r", "open('Reactions')", N_("React")),
        row("e", "open('Recap')", N_("What happened")),
        row("u", "mute", N_("Sound")),
        row("a", "invite", N_("Add a phone")),
        row("t", "timer", N_("Turn timer")),
        row("l", "lock", N_("Lock the table")),
        row("x", "open('People')", N_("Remove someone")),
        row("h", "open('Rules')", N_("Rules")),
        row("o", "open('SettingsMenu')", N_("Settings")),
        row("q", "leave", N_("Leave the table")),
        *MENU_KEYS,
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action, parameters:
            case "pause" | "play_on", _:
                return self.table.playing and self.table.paused == (action == "play_on")
            case ("timer", _) | ("open", ("Recap",)):
                return self.table.playing
            case "sit", _ if self.table.playing:
                return False
            case "open", ("People",):
                return super().check_action("lock", ())
        return super().check_action(action, parameters)

    def action_play_on(self) -> None:
        self.action_pause()

    def send(self, intent: Intent) -> None:
        if isinstance(intent, SetLocked | SetTurnTimer):
            GameScreen.send(self, intent)  # stay open, to show the change
        else:
            super().send(intent)


class Leaving(Menu):
    HEADING = N_("Leave this game?")
    BINDINGS: ClassVar[Bindings] = [
        row("n", "close", N_("Keep playing")),
        row("l", "leave", N_("Leave the table")),
        row("x", "app.quit", N_("Quit Gorilla")),
        *MENU_KEYS,
    ]

    def text(self) -> str:
        lines = [_("Your cards are kept, and you can come back from the home screen.")]
        lines *= self.table.playing
        if names := self.state.would_drop:
            line = ngettext(
                "{names} is here through this laptop, and would drop out.",
                "{names} are here through this laptop, and would drop out.",
                len(names),
            )
            lines.insert(0, line.format(names=listed(names)))
        return " ".join(lines)

    async def action_leave(self) -> None:
        self.send(Leave())


class Reactions(Menu):
    HEADING = N_("React")
    BINDINGS: ClassVar[Bindings] = [
        *(
            row(letter, f"react({reaction.value!r})", words.REACTIONS[reaction])
            for reaction, letter in words.REACTION_KEYS.items()
        ),
        *MENU_KEYS,
    ]

    def action_react(self, reaction: str) -> None:
        self.send(React(Reaction(reaction)))


class People(Menu):
    HEADING = N_("Remove someone")

    def text(self) -> str:
        return _("Two players must ask, unless that player has been away for 30 s.")

    def choices(self) -> list[Choice]:
        scene = self.table.scene
        people = removable(scene.table, scene.me) if scene.table else []
        return [Choice(f"remove({member.id!r})", member.name, note) for member, note in people]

    def action_remove(self, member: str) -> None:
        self.send(Remove(member))
