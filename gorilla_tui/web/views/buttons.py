"""Lays controls out as the page's buttons and sheets."""

from collections.abc import Iterable

from gorilla_tui.phones.orders import Press
from gorilla_tui.state.controls import Control, Page, Place
from gorilla_tui.web.frame import Button, Sheet
from gorilla_tui.web.pictures import face_id

_KEYS = {"enter": "Enter", "escape": "Escape"} | {
    arrow: f"Arrow{arrow.title()}" for arrow in ("left", "right", "up", "down")
}


def button(control: Control, turns: int | None = None) -> Button:
    """A move says which turn it is for."""
    opens = control.opens if isinstance(control.opens, Page) else control.opens and control.id
    return Button(
        control.label,
        keys=" ".join(_KEYS.get(key, key) for key in control.key.split(",")),
        do=Press(control.id, turns, control.value if control.stays else None)
        if control.does or control.off
        else None,
        opens=opens if opens and not control.off else "",
        note=control.value,
        picture=face_id(control.faces[0]) if control.faces else "",
        lit=control.lit,
        off=bool(control.off),
        stays=control.stays and not control.off,  # The sheet would cover the reason.
        mutes=control.id == "sound",
    )


def buttons(controls: Iterable[Control]) -> list[Button]:
    return [button(control) for control in controls]


def sheets(place: Place) -> dict[str, Sheet]:
    """By the id of the control that opens each."""
    return {
        control.id: Sheet(menu.title, menu.text, buttons(menu.choices))
        for control in place.walk()
        if isinstance(menu := control.opens, Place)
    }
