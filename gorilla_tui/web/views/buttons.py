"""Turns controls into the page's buttons, and menus into the page's sheets."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gorilla_tui.phones.page_requests import UseControl
from gorilla_tui.state.controls import Control, ControlSet, InfoScreen, TextPrompt
from gorilla_tui.text.language import languages
from gorilla_tui.web.page_content import PageButton, PageSheet
from gorilla_tui.web.pictures import face_id, icon_id

_BROWSER_KEYS = {"enter": "Enter", "escape": "Escape"} | {
    arrow: f"Arrow{arrow.title()}" for arrow in ("left", "right", "up", "down")
}

# This maps the id of a control to the name of its icon.
_ICONS = {id: id for id in ("deal", "draw", "call", "catch", "learn", "alone", "together", "menu")}
_ICONS |= {"play alone": "alone", "young": "child", "older": "adult", "watch": "watch"}
_ICONS |= {"back": "back", "leave": "back", "skip": "skip", "language": "globe", "newcomer": "new"}
_LANGUAGE_CONTROL_IDS = {f"language {tag}" for tag in languages()}


def button(control: Control, turns: int | None = None) -> PageButton:
    """Build a control's button.

    The button of a move is given `turns`, the number of the current turn. The laptop then ignores a
    press that arrives after that turn has ended.
    """
    opens = control.opens if isinstance(control.opens, InfoScreen) else control.opens and control.id
    icon = icon_id(_ICONS[control.id]) if control.id in _ICONS else ""
    shown_value = control.value if control.keeps_menu_open else None
    request = UseControl(control.id, turns, shown_value)
    return PageButton(
        control.label,
        keys=" ".join(_BROWSER_KEYS.get(key, key) for key in control.key.split(",")),
        do=request if control.does or control.disabled else None,
        opens=opens if opens and not control.disabled else "",
        note=control.value,
        picture=face_id(control.faces[0]) if control.faces else icon,
        lit=control.lit,
        disabled=bool(control.disabled),
        # A disabled button closes its sheet, which would cover the reason for the refusal.
        keeps_menu_open=control.keeps_menu_open and not control.disabled,
        switch=control.id if control.id in ("sound", "awake") else "",
        about=control.about,
        lang=control.id.removeprefix("language ") if control.id in _LANGUAGE_CONTROL_IDS else "",
    )


def buttons(controls: Iterable[Control]) -> list[PageButton]:
    return [button(control) for control in controls]


def answer_buttons(answers: Sequence[Control]) -> list[PageButton]:
    """Build the buttons that answer a notice. A Yes and a No get a tick and a cross."""
    if len(answers) != 2:
        return buttons(answers)
    yes, no = buttons(answers)
    return [replace(yes, picture=icon_id("yes")), replace(no, picture=icon_id("no"))]


def sheets(control_set: ControlSet) -> dict[str, PageSheet]:
    """Build every sheet that a screen can open, keyed by the id of the control that opens it."""
    found = {}
    for control in control_set.walk():
        match control.opens:
            case ControlSet() as menu:
                found[control.id] = PageSheet(menu.title, menu.text, buttons(menu.choices))
            case TextPrompt(text, initial_text):
                found[control.id] = PageSheet(text, "", [], initial_text)
    return found
