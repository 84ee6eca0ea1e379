"""Lays controls out as the page's buttons and sheets."""

from collections.abc import Iterable

from gorilla_tui.phones.orders import Press
from gorilla_tui.state.controls import Control, Page, Place, Question
from gorilla_tui.text.language import languages
from gorilla_tui.web.frame import Button, Sheet
from gorilla_tui.web.pictures import face_id, icon_id

_KEYS = {"enter": "Enter", "escape": "Escape"} | {
    arrow: f"Arrow{arrow.title()}" for arrow in ("left", "right", "up", "down")
}

# By the id of their control.
_ICONS = {id: id for id in ("deal", "draw", "call", "catch", "learn", "alone", "together", "menu")}
_ICONS |= {"play alone": "alone", "young": "child", "older": "adult", "watch": "watch"}
_ICONS |= {"back": "back", "leave": "back", "skip": "skip", "language": "globe"}
_LANGUAGES = {f"language {tag}" for tag in languages()}


def button(control: Control, turns: int | None = None) -> Button:
    """A move says which turn it is for."""
    opens = control.opens if isinstance(control.opens, Page) else control.opens and control.id
    icon = icon_id(_ICONS[control.id]) if control.id in _ICONS else ""
    return Button(
        control.label,
        keys=" ".join(_KEYS.get(key, key) for key in control.key.split(",")),
        do=Press(control.id, turns, control.value if control.stays else None)
        if control.does or control.off
        else None,
        opens=opens if opens and not control.off else "",
        note=control.value,
        picture=face_id(control.faces[0]) if control.faces else icon,
        lit=control.lit,
        off=bool(control.off),
        stays=control.stays and not control.off,  # The sheet would cover the reason.
        switch=control.id if control.id in ("sound", "awake") else "",
        about=control.about,
        lang=control.id.removeprefix("language ") if control.id in _LANGUAGES else "",
    )


def buttons(controls: Iterable[Control]) -> list[Button]:
    return [button(control) for control in controls]


def sheets(place: Place) -> dict[str, Sheet]:
    """By the id of the control that opens each."""
    found = {}
    for control in place.walk():
        match control.opens:
            case Place() as menu:
                found[control.id] = Sheet(menu.title, menu.text, buttons(menu.choices))
            case Question(text, offered):
                found[control.id] = Sheet(text, "", [], offered)
    return found
