"""The laptop's settings, and who plays on it."""

from functools import partial

from gorilla_tui.art import Look
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls.control import Control, Question, menu, numbered, submenu
from gorilla_tui.storage.settings import Theme, choices
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _
from gorilla_tui.text.typed import name_in, number_in
from net.model.faces import face_for

VOLUMES = (20, 40, 60, 80, 100)
_VALUES: dict[str | None, str] = {
    None: N_("automatic"),
    Look.FULL: N_("all colours"),
    Look.SIXTEEN: N_("16 colours"),
    Look.MONO: N_("no colour"),
    Look.ASCII: N_("letters only"),
    Theme.DARK: N_("dark"),
    Theme.LIGHT: N_("light"),
}


def settings(laptop: AppState) -> Control:
    player, volume = laptop.player, laptop.settings.values.volume
    place = menu(
        _("Settings"),
        None if laptop.table.scene.table else rename(laptop),
        Control(
            "own child",
            _("Young child"),
            partial(player.change, child=not player.person.child),
            word=N_("young: you are a young child, or no longer"),
            value=words.on_or_off(player.person.child),
            stays=True,
        ),
        _setting(laptop, "language", _("Language"), N_("language: change the language")),
        sound(laptop),
        Control(
            "volume",
            _("Volume"),
            partial(laptop.change, volume=next((v for v in VOLUMES if v > volume), VOLUMES[0])),
            word=N_("volume 50: from 0 to 100"),
            typed=lambda text: laptop.change(volume=number_in(text, 0, 100)),
            value=f"{volume}%",
            stays=True,
        ),
        _setting(laptop, "animation", _("Animation")),
        _setting(laptop, "bell", _("Bell on your turn"), N_("bell: the bell on, or off")),
        _setting(laptop, "look", _("Pictures")),
        _setting(laptop, "theme", _("Background")),
        text="".join(laptop.settings.problems[:1]),
    )
    return submenu("settings", place)


def sound(laptop: AppState | None) -> Control:
    """On a phone the browser stores this setting, so the page adds the value and changes it."""
    if laptop is None:
        return Control("sound", _("Sound"), key="u", stays=True)
    return _setting(laptop, "sound", _("Sound"), N_("u: sound off, or on"), key="u")


def _setting(laptop: AppState, name: str, label: str, word: str = "", key: str = "") -> Control:
    """Each use goes on to the setting's next value."""
    value = getattr(laptop.settings.values, name)

    def advance() -> None:
        options = choices().get(name)
        following = [*options, None][[None, *options].index(value)] if options else not value
        laptop.change(**{name: following})

    if isinstance(value, bool):
        shown = words.on_or_off(value)
    else:  # Each catalogue translates "English" as the name of its own language.
        shown = _(_VALUES[value]) if value in _VALUES else _("English")
    return Control(name, label, advance, key=key, word=word, value=shown, stays=True)


def rename(laptop: AppState) -> Control:
    return Control(
        "name",
        _("Name"),
        opens=Question(_("What is your name?"), laptop.player.name),
        word=N_("name Ben: change player"),
        typed=lambda text: laptop.become(name_in(text)),
        value=laptop.player.name,
        stays=True,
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
    word = N_("drop 1: forget a player of this laptop")
    departures = numbered(
        Control(
            f"drop {person.name}",
            person.name,
            partial(laptop.settings.forget, person.name),
            word=word,
        )
        for person in laptop.others
    )
    text = _("Their record is kept, in case they come back.")
    forget = submenu("drop", menu(_("Forget a player"), *departures, text=text), "x")
    return submenu(
        "change player", menu(_("Change player"), *known, new, forget if known else None)
    )
