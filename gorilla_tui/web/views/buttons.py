"""Lays controls out as the page's buttons and sheets."""

from collections.abc import Iterable

from gorilla_tui.phones.page_requests import UseControl
from gorilla_tui.state.controls import Control, ControlSet, InfoScreen, Question
from gorilla_tui.text.language import languages
from gorilla_tui.web.page_content import PageButton, PageSheet
from gorilla_tui.web.pictures import face_id, icon_id

_KEYS = {"enter": "Enter", "escape": "Escape"} | {
    arrow: f"Arrow{arrow.title()}" for arrow in ("left", "right", "up", "down")
}

# By the id of their control.
_ICONS = {id: id for id in ("deal", "draw", "call", "catch", "learn", "alone", "together", "menu")}
_ICONS |= {"play alone": "alone", "young": "child", "older": "adult", "watch": "watch"}
_ICONS |= {"back": "back", "leave": "back", "skip": "skip", "language": "globe"}
_LANGUAGES = {f"language {tag}" for tag in languages()}


def button(control: Control, turns: int | None = None) -> PageButton:
    """A move says which turn it is for."""
    opens = control.opens if isinstance(control.opens, InfoScreen) else control.opens and control.id
    icon = icon_id(_ICONS[control.id]) if control.id in _ICONS else ""
    return PageButton(
        control.label,
        keys=" ".join(_KEYS.get(key, key) for key in control.key.split(",")),
        do=UseControl(control.id, turns, control.value if control.keeps_menu_open else None)
        if control.does or control.disabled
        else None,
        opens=opens if opens and not control.disabled else "",
        note=control.value,
        picture=face_id(control.faces[0]) if control.faces else icon,
        lit=control.lit,
        disabled=bool(control.disabled),
        keeps_menu_open=control.keeps_menu_open
        and not control.disabled,  # The sheet would cover the reason.
        switch=control.id if control.id in ("sound", "awake") else "",
        about=control.about,
        lang=control.id.removeprefix("language ") if control.id in _LANGUAGES else "",
    )


def buttons(controls: Iterable[Control]) -> list[PageButton]:
    return [button(control) for control in controls]


def sheets(control_set: ControlSet) -> dict[str, PageSheet]:
    """By the id of the control that opens each."""
    found = {}
    for control in control_set.walk():
        match control.opens:
            case ControlSet() as menu:
                found[control.id] = PageSheet(menu.title, menu.text, buttons(menu.choices))
            case Question(text, initial_text):
                found[control.id] = PageSheet(text, "", [], initial_text)
    return found
