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
_ICONS |= {"back": "back", "leave": "leave", "skip": "skip", "language": "globe", "newcomer": "new"}
_ICONS |= {"play on": "play-on", "come back": "play-on", "go on": "play-on", "pause": "pause"}
_ICONS |= {"more": "more", "no": "no", "cancel": "pause"}
_LANGUAGE_CONTROL_IDS = {f"language {tag}" for tag in languages()}


def button(control: Control, turns: int | None = None) -> PageButton:
    """Build a control's button.

    The button of a move is given `turns`, the number of the current turn. The laptop then ignores a
    press that arrives after that turn has ended.
    """
    opens = control.opens if isinstance(control.opens, InfoScreen) else control.opens and control.id
    shown_value = control.value if control.keeps_menu_open else None
    request = UseControl(control.id, turns, shown_value)
    return PageButton(
        control.label,
        keys=" ".join(_BROWSER_KEYS.get(key, key) for key in control.key.split(",")),
        do=request if control.does or control.disabled else None,
        opens=opens if opens and not control.disabled else "",
        note=control.value,
        picture=_picture(control),
        lit=control.lit,
        disabled=bool(control.disabled),
        # A disabled button closes its sheet, which would cover the reason for the refusal.
        keeps_menu_open=control.keeps_menu_open and not control.disabled,
        switch=control.id if control.id in ("sound", "awake") else "",
        about=control.about,
        lang=control.id.removeprefix("language ") if control.id in _LANGUAGE_CONTROL_IDS else "",
    )


def _picture(control: Control) -> str:
    if control.faces:
        return face_id(control.faces[0])
    if control.id.startswith("yes "):  # The rest of the id names what is being confirmed.
        return icon_id("yes")
    return icon_id(_ICONS[control.id]) if control.id in _ICONS else ""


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
                picture = _picture(control) if menu.confirms else ""
                choices = buttons(menu.choices)
                found[control.id] = PageSheet(menu.title, menu.text, choices, picture=picture)
            case TextPrompt(text, initial_text):
                found[control.id] = PageSheet(text, "", [], initial_text)
    return found
