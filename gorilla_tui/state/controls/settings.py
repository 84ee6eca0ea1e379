"""The controls of the Settings menu."""

from collections.abc import Callable
from functools import partial

from gorilla_tui.art import Look
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import who_is_playing
from gorilla_tui.state.controls.control import Control, menu, numbered, submenu
from gorilla_tui.state.phones import is_on
from gorilla_tui.state.player import Player
from gorilla_tui.storage.settings import Theme, choices
from gorilla_tui.text import units, words
from gorilla_tui.text.language import N_, NP_, _, languages, own_name, pgettext
from gorilla_tui.text.typed import number_in
from net.model.fields import LOOPBACK

VOLUMES = (20, 40, 60, 80, 100)
_VALUE_LABELS: dict[str | None, str] = {
    None: N_("automatic"),
    Look.FULL: N_("all colours"),
    Look.SIXTEEN: N_("16 colours"),
    Look.MONO: N_("no colour"),
    Look.ASCII: N_("letters only"),
    Theme.DARK: NP_("background", "dark"),
    Theme.LIGHT: NP_("background", "light"),
}


def settings(laptop: AppState) -> Control:
    player, volume = laptop.player, laptop.settings.values.volume
    control_set = menu(
        _("Settings"),
        None if laptop.table.scene.table else who_is_playing.own_name(player),
        own_child(player),
        language(player.person.language, laptop.choose_language),
        sound(laptop),
        Control(
            "volume",
            _("Volume"),
            partial(laptop.change, volume=next((v for v in VOLUMES if v > volume), VOLUMES[0])),
            plain_help=N_("volume 50: from 0 to 100"),
            typed=lambda text: laptop.change(volume=number_in(text, 0, 100)),
            value=units.percent(volume),
            keeps_menu_open=True,
        ),
        _setting(laptop, "animation", _("Animation")),
        _setting(laptop, "bell", _("Bell on your turn"), N_("bell: the bell on, or off")),
        _setting(laptop, "look", pgettext("how the terminal draws", "Pictures")),
        _setting(laptop, "theme", pgettext("dark or light", "Background")),
        _always_let_phones_in(laptop),
        text="".join(laptop.settings.problems[:1]),
    )
    return submenu("settings", control_set)


def own_child(player: Player) -> Control:
    """Build the switch by which a player says that they are a young child."""
    return Control(
        "own child",
        _("Young child"),
        partial(player.change, child=not player.person.child),
        plain_help=N_("young: you are a young child, or no longer"),
        value=words.on_or_off(player.person.child),
        keeps_menu_open=True,
    )


def language(chosen: str | None, choose: Callable[[str | None], None]) -> Control:
    """Build the menu of languages.

    Each language is listed under its own name, so that a player who can't read the current language
    can still find theirs.
    """
    names = {None: _(_VALUE_LABELS[None])} | {tag: own_name(tag) for tag in languages()}
    rows = (
        Control(
            f"language {tag or 'auto'}",
            name,
            partial(choose, tag),
            plain_help=N_("language 2: change the language"),
            value="✓" if tag == chosen else "",
        )
        for tag, name in names.items()
    )
    return submenu("language", menu(_("Language"), *numbered(rows)), value=names.get(chosen, ""))


def _always_let_phones_in(laptop: AppState) -> Control:
    addresses = [each for each in laptop.player.real.scene.addresses if each != LOOPBACK]
    network = laptop.settings.values.phones_on
    is_on_here = is_on(network, addresses)

    def switch() -> None:
        # This import is delayed, because home is painted before the network is loaded.
        from net.runtime.adapters import network_of

        laptop.change(phones_on="" if is_on_here or not addresses else network_of(addresses[0]))

    return Control(
        "phones on",
        _("Always let phones in"),
        switch,
        plain_help=N_("phones: always let phones in on this Wi-Fi, or no longer"),
        value=_("on another Wi-Fi") if network and not is_on_here else words.on_or_off(is_on_here),
        disabled="" if network or addresses else _("Phones need this laptop to be on the Wi-Fi."),
        keeps_menu_open=True,
    )


def sound(laptop: AppState | None) -> Control:
    """Build the Sound switch. On a phone, the page itself stores, shows and changes its value."""
    if laptop is None:
        return Control("sound", _("Sound"), key="u", keeps_menu_open=True)
    return _setting(laptop, "sound", _("Sound"), N_("u: sound off, or on"), key="u")


def _setting(
    laptop: AppState, name: str, label: str, plain_help: str = "", key: str = ""
) -> Control:
    """Build a control that steps the setting called `name` to its next value at each use."""
    value = getattr(laptop.settings.values, name)
    if isinstance(value, bool):
        advance = partial(laptop.change, **{name: not value})
        shown = words.on_or_off(value)
    else:
        advance = partial(laptop.change, **{name: _next_value(name, value)})
        shown = _(_VALUE_LABELS[value])
    return Control(
        name, label, advance, key=key, plain_help=plain_help, value=shown, keeps_menu_open=True
    )


def _next_value(name: str, value: str | None) -> str | None:
    """Return a setting's next value. After the last choice comes None, which means automatic."""
    options = choices()[name]
    return [*options, None][options.index(value) + 1 if value in options else 0]
