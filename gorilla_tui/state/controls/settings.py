"""The laptop's settings, and who plays on it."""

from collections.abc import Callable
from functools import partial

from gorilla_tui.art import Look
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls.control import Control, Question, menu, numbered, submenu
from gorilla_tui.state.phones import is_on
from gorilla_tui.state.player import Player
from gorilla_tui.storage.settings import Theme, choices
from gorilla_tui.text import units, words
from gorilla_tui.text.language import N_, NP_, _, languages, own_name, pgettext
from gorilla_tui.text.typed import name_in, number_in
from net.model.faces import face_for
from net.runtime.adapters import LOOPBACK, network_of

VOLUMES = (20, 40, 60, 80, 100)
_VALUES: dict[str | None, str] = {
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
        None if laptop.table.scene.table else rename(laptop),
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
        _phones_on(laptop),
        text="".join(laptop.settings.problems[:1]),
    )
    return submenu("settings", control_set)


def own_child(player: Player) -> Control:
    return Control(
        "own child",
        _("Young child"),
        partial(player.change, child=not player.person.child),
        plain_help=N_("young: you are a young child, or no longer"),
        value=words.on_or_off(player.person.child),
        keeps_menu_open=True,
    )


def language(chosen: str | None, choose: Callable[[str | None], None]) -> Control:
    """Each is listed in its own name, so that someone who can't read this one finds theirs."""
    names = {None: _(_VALUES[None])} | {tag: own_name(tag) for tag in languages()}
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


def _phones_on(laptop: AppState) -> Control:
    addresses = [each for each in laptop.player.real.scene.addresses if each != LOOPBACK]
    network = laptop.settings.values.phones_on
    here = is_on(network, addresses)

    def switch() -> None:
        laptop.change(phones_on="" if here or not addresses else network_of(addresses[0]))

    return Control(
        "phones on",
        _("Always let phones in"),
        switch,
        plain_help=N_("phones: always let phones in on this Wi-Fi, or no longer"),
        value=_("on another Wi-Fi") if network and not here else words.on_or_off(here),
        disabled="" if network or addresses else _("Phones need this laptop to be on the Wi-Fi."),
        keeps_menu_open=True,
    )


def sound(laptop: AppState | None) -> Control:
    """On a phone the browser stores this setting, so the page adds the value and changes it."""
    if laptop is None:
        return Control("sound", _("Sound"), key="u", keeps_menu_open=True)
    return _setting(laptop, "sound", _("Sound"), N_("u: sound off, or on"), key="u")


def _setting(
    laptop: AppState, name: str, label: str, plain_help: str = "", key: str = ""
) -> Control:
    """Each use goes on to the setting's next value."""
    value = getattr(laptop.settings.values, name)
    if isinstance(value, bool):
        advance, shown = partial(laptop.change, **{name: not value}), words.on_or_off(value)
    else:
        advance, shown = partial(laptop.change, **{name: _after(name, value)}), _(_VALUES[value])
    return Control(
        name, label, advance, key=key, plain_help=plain_help, value=shown, keeps_menu_open=True
    )


def _after(name: str, value: str | None) -> str | None:
    """Among that setting's choices, of which the last is None: automatic."""
    options = choices()[name]
    return [*options, None][options.index(value) + 1 if value in options else 0]


def rename(laptop: AppState) -> Control:
    return Control(
        "name",
        _("Name"),
        opens=Question(_("What is your name?"), laptop.player.name),
        plain_help=N_("name Ben: change player"),
        typed=lambda text: laptop.become(name_in(text)),
        value=laptop.player.name,
        keeps_menu_open=True,
    )


def change_player(laptop: AppState) -> Control:
    known = [
        Control(
            f"become {person.name}",
            person.name,
            partial(laptop.become, person.name),
            faces=[face_for(person.name, person.face)],
        )
        for person in laptop.others
    ]
    asks = Question(_("Who else plays on this laptop?"))
    new = Control("newcomer", _("Someone new"), opens=asks, typed=rename(laptop).typed)
    plain_help = N_("drop 1: forget a player of this laptop")
    departures = numbered(
        Control(
            f"drop {person.name}",
            person.name,
            partial(laptop.settings.forget, person.name),
            plain_help=plain_help,
        )
        for person in laptop.others
    )
    text = _("Their record is kept, in case they come back.")
    forget = submenu("drop", menu(_("Forget a player"), *departures, text=text), "x")
    return submenu(
        "change player", menu(_("Change player"), *known, new, forget if known else None)
    )
