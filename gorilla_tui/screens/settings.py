"""The settings, each a row that goes round its values."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import asdict

from gorilla_tui.art import Look
from gorilla_tui.screens.base import Bindings, GameScreen
from gorilla_tui.screens.menu import MENU_KEYS, Menu, row
from gorilla_tui.storage.settings import Theme, choices
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _

_VALUES: dict[str | None, str] = {
    None: N_("automatic"),
    Look.FULL: N_("all colours"),
    Look.SIXTEEN: N_("16 colours"),
    Look.MONO: N_("no colour"),
    Look.ASCII: N_("plain ASCII"),
    Theme.DARK: N_("dark"),
    Theme.LIGHT: N_("light"),
}


class SettingsMenu(Menu):
    HEADING = N_("Settings")
    STAYS = True
    BINDINGS: ClassVar[Bindings] = [
        row("n", "rename", N_("Name")),
        row("l", "change('language')", N_("Language")),
        row("c", "change('child')", N_("Young child")),
        row("a", "change('animation')", N_("Animation")),
        row("b", "change('bell')", N_("Bell on your turn")),
        row("p", "change('look')", N_("Pictures")),
        row("t", "change('theme')", N_("Background")),
        *MENU_KEYS,
    ]

    def text(self) -> str:
        return "\n".join(self.state.player.settings.problems[:1])

    def values(self) -> Mapping[str, str]:
        settings = asdict(self.state.player.settings.values)
        shown = {f"change({name!r})": _shown(value) for name, value in settings.items()}
        return shown | {"rename": self.state.player.name}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "rename" or self.table.scene.table is None

    async def action_rename(self) -> None:
        await GameScreen.open(self, "NamePrompt")  # over this menu, to come back to it

    def action_change(self, setting: str) -> None:
        value, options = getattr(self.state.player.settings.values, setting), choices().get(setting)
        following = [*options, None][[None, *options].index(value)] if options else not value
        self.state.player.change(**{setting: following})


def _shown(value: str | bool | None) -> str:
    if isinstance(value, bool):
        return words.on_or_off(value)
    return _(_VALUES[value]) if value in _VALUES else _("English")  # each catalogue names itself
