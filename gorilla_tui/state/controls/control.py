"""A control is one thing that a player may do. A place is a screen's or a menu's controls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Figure
from gorilla_tui.state.player import Player
from gorilla_tui.text.language import _
from net.api.intents import Intent


class InfoScreen(StrEnum):
    """What a control may open, besides a menu. Each front end shows these in its own way."""

    RULES = auto()
    RECAP = auto()
    ADD_PHONE = auto()
    PHONE_TROUBLE = auto()
    DOCTOR = auto()
    REPLAYS = auto()
    STANDINGS = auto()


class Question(NamedTuple):
    """Asks for a line of text, which goes to the control's `typed`."""

    text: str
    initial_text: str = ""
    is_address: bool = False


class Control(Struct, frozen=True):
    id: str  # the same in every place that offers it
    label: str
    does: Intent | Callable[[], object] | None = None
    opens: "ControlSet | InfoScreen | Question | None" = None
    key: str = ""  # one or several, such as "enter,j"
    plain_help: str = (
        ""  # the plain mode's line of help, untranslated. It starts with the word to type
    )
    number: int = 0  # typed after the word, to choose among controls that share it
    typed: Callable[[str], object] | None = None  # takes a value, or raises ValueError
    value: str = ""
    faces: Sequence[Figure] = ()
    disabled: str = ""  # why it can't be used now
    hidden: bool = False  # only its key or its word reaches it
    lit: bool = False  # the one to use now
    keeps_menu_open: bool = False  # its menu stays open, to show the new value
    about: str = ""  # a line that says what its value means

    def hidden_because(self, why: str | Literal[False]) -> Self:
        """Given a reason, it is hidden, and its key or word gives that reason."""
        return replace(self, disabled=why, hidden=True) if why else self


class ControlSet(Struct, frozen=True, kw_only=True):
    title: str = ""
    text: str = ""
    interruption_controls: Sequence[Control] = ()  # for whatever has interrupted the game
    replies: Sequence[Control] = ()  # to a notice, beside which they are shown
    first: Control | None = None  # the big button
    items: Sequence[Control] = ()  # the tables at home, the seats in a lobby, the cards in a hand
    choices: Sequence[Control] = ()  # a menu's rows, or the buttons in the body of a screen
    bar: Sequence[Control] = ()  # the buttons at its foot
    shortcuts: Sequence[Control] = ()  # keys that work here, for controls that are shown elsewhere
    confirms: bool = False  # a menu that asks whether the player means it. Its Y control says yes

    @property
    def controls(self) -> list[Control]:
        """Of two that share a key, the earlier has it."""
        urgent = [*self.interruption_controls, *self.replies, *without_none(self.first)]
        return [*urgent, *self.items, *self.choices, *self.bar, *self.shortcuts]

    def walk(self) -> Iterator[Control]:
        """Its own controls, then those of every menu that it leads to."""
        yield from (controls := self.controls)
        for control in controls:
            if isinstance(control.opens, ControlSet) and not control.disabled:
                yield from control.opens.walk()

    def find(self, id: str) -> Control | None:
        return next((control for control in self.walk() if control.id == id), None)


def without_none(*controls: Control | None) -> list[Control]:
    return [control for control in controls if control]


def menu(title: str, *controls: Control | None, text: str = "") -> ControlSet:
    shown = [control for control in without_none(*controls) if not control.hidden]
    hidden = [control for control in without_none(*controls) if control.hidden]
    return ControlSet(title=title, text=text, choices=shown, shortcuts=hidden)


def submenu(id: str, control_set: ControlSet, key: str = "", value: str = "") -> Control:
    return Control(id, control_set.title, opens=control_set, key=key, value=value)


def with_confirmation(control: Control, title: str, text: str, *more: Control) -> Control:
    """The same control, once the player has answered yes to a question."""
    yes = Control(f"yes {control.id}", _("Yes"), control.does, key="y")
    choices = [Control("no", _("No"), key="n"), yes, *more]
    control_set = ControlSet(title=title, text=text, choices=choices, confirms=True)
    return replace(control, does=None, opens=control_set)


def numbered(controls: Iterable[Control]) -> list[Control]:
    """Number them from 1. That number is each one's key, and is typed after its word."""
    return [
        replace(each, key=str(n) if n < 10 else "", number=n) for n, each in enumerate(controls, 1)
    ]


def use(control: Control, player: Player) -> bool:
    """Do it, or say why not. Returns whether the front end should now show what it `opens`."""
    if control.disabled:
        player.table.refuse(control.disabled, player.clock())
        return False
    player.table.forget_refusal()
    if callable(control.does):
        control.does()
    elif control.does is not None:
        player.do(control.does)
    return True
