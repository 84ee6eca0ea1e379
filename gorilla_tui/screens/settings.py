"""The settings, each a row that goes round its values."""

from functools import partial

from gorilla_tui.art import Look
from gorilla_tui.screens.menu import Choice, Menu
from gorilla_tui.screens.prompt import NamePrompt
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
    width = 52
    stays = True

    def title(self) -> str:
        return _("Settings")

    def text(self) -> str:
        return "\n".join(self.app.player.settings.problems[:1])

    def choices(self) -> list[Choice]:
        rename = Choice(_("Name"), self.opens(NamePrompt), "n", self.app.player.name)
        return [
            *([] if self.scene.table else [rename]),
            self._one_of(_("Language"), "l", "language"),
            self._switch(_("Young child"), "c", "child"),
            self._switch(_("Animation"), "a", "animation"),
            self._switch(_("Bell on your turn"), "b", "bell"),
            self._one_of(_("Pictures"), "p", "look"),
            self._one_of(_("Background"), "t", "theme"),
        ]

    def _switch(self, label: str, key: str, setting: str) -> Choice:
        on = getattr(self.app.player.settings.values, setting)
        flip = partial(self.app.player.change, **{setting: not on})
        return Choice(label, flip, key, words.on_or_off(on))

    def _one_of(self, label: str, key: str, setting: str) -> Choice:
        value, values = getattr(self.app.player.settings.values, setting), choices()[setting]
        following = [*values, None][[None, *values].index(value)]
        # Each catalogue names its own language.
        shown = _(_VALUES[value]) if value in _VALUES else _("English")
        return Choice(label, partial(self.app.player.change, **{setting: following}), key, shown)
