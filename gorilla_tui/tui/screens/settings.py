"""The settings, each a row that goes round its values."""

from collections.abc import Mapping
from typing import ClassVar

from gorilla_tui.art import Look
from gorilla_tui.storage.settings import Theme, choices
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen
from gorilla_tui.tui.screens.menu import MENU_KEYS, Menu, row
from gorilla_tui.tui.widgets.choice_list import Choice

VOLUMES = (20, 40, 60, 80, 100)
_CYCLED = ("language", "animation", "bell", "look", "theme")
_VALUES: dict[str | None, str] = {
    None: N_("automatic"),
    Look.FULL: N_("all colours"),
    Look.SIXTEEN: N_("16 colours"),
    Look.MONO: N_("no colour"),
    Look.ASCII: N_("letters only"),
    Theme.DARK: N_("dark"),
    Theme.LIGHT: N_("light"),
}


class SettingsMenu(Menu):
    HEADING = N_("Settings")
    STAYS = True
    BINDINGS: ClassVar[Bindings] = [
        row("n", "rename", N_("Name")),
        row("c", "child", N_("Young child")),
        row("x", "open('Departures')", N_("Forget a player")),
        row("l", "change('language')", N_("Language")),
        row("u", "mute", N_("Sound")),
        row("v", "volume", N_("Volume")),
        row("a", "change('animation')", N_("Animation")),
        row("b", "change('bell')", N_("Bell on your turn")),
        row("p", "change('look')", N_("Pictures")),
        row("t", "change('theme')", N_("Background")),
        *MENU_KEYS,
    ]

    def text(self) -> str:
        return "\n".join(self.state.player.settings.problems[:1])

    def values(self) -> Mapping[str, str]:
        person, settings = self.state.player.person, self.state.player.settings.values
        shown = {f"change({name!r})": _shown(getattr(settings, name)) for name in _CYCLED}
        own = {"rename": person.name, "child": _shown(person.child)}
        return {**super().values(), **shown, **own, "volume": f"{settings.volume}%"}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open" and not self.state.player.others:
            return False
        return action not in ("rename", "open") or self.table.scene.table is None

    def action_child(self) -> None:
        self.state.player.change_own(child=not self.state.player.person.child)

    def action_volume(self) -> None:
        volume = self.state.player.settings.values.volume
        self.state.change_sound(volume=next((v for v in VOLUMES if v > volume), VOLUMES[0]))

    async def action_rename(self) -> None:
        await GameScreen.open(self, "NamePrompt")  # over this menu, to come back to it

    def action_change(self, setting: str) -> None:
        value, options = getattr(self.state.player.settings.values, setting), choices().get(setting)
        following = [*options, None][[None, *options].index(value)] if options else not value
        self.state.player.change(**{setting: following})


class Departures(Menu):
    HEADING = N_("Forget a player")

    def text(self) -> str:
        return _("Their record is kept, in case they come back.")

    def choices(self) -> list[Choice]:
        return [Choice(f"forget({each.name!r})", each.name) for each in self.state.player.others]

    def action_forget(self, name: str) -> None:
        self.state.player.settings.forget(name)
        self.action_close()


def _shown(value: str | bool | None) -> str:
    if isinstance(value, bool):
        return words.on_or_off(value)
    return _(_VALUES[value]) if value in _VALUES else _("English")  # each catalogue names itself
