"""The types that describe what a player may do, and the functions that build menus of them."""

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
    """A screen of information that a control can open. Each front end shows it in its own way."""

    RULES = auto()
    RECAP = auto()
    ADD_PHONE = auto()
    PHONE_HELP = auto()
    DOCTOR = auto()
    REPLAY = auto()  # The game that has just ended.
    REPLAYS = auto()
    STANDINGS = auto()


class TextPrompt(NamedTuple):
    """A prompt for one line of text. The answer is passed to its control's `typed` function."""

    text: str
    initial_text: str = ""
    is_address: bool = False


class Control(Struct, frozen=True):
    """One thing that a player may do now. A front end makes a key, a button or a command of it."""

    id: str  # A control has the same id on every screen and menu that shows it.
    label: str
    # Using the control sends this intent, or calls this function.
    does: Intent | Callable[[], object] | None = None
    opens: "ControlSet | InfoScreen | TextPrompt | None" = None
    key: str = ""  # The control's keys, separated by commas, such as "enter,j".
    # The control's line of help in the plain mode, untranslated. It starts with the word to type.
    plain_help: str = ""
    # In the plain mode, this number is typed after the word, to choose among controls that share
    # that word.
    number: int = 0
    # This function takes the text that the player typed, and raises ValueError if the text is bad.
    typed: Callable[[str], object] | None = None
    value: str = ""  # The current value of a setting, or a short note, to show beside the label.
    faces: Sequence[Figure] = ()
    disabled: str = ""  # The reason why the control can't be used now, or "" if it can.
    # A hidden control is not listed, but its key and its typed word still work.
    hidden: bool = False
    lit: bool = False  # The control is highlighted, as the one that the player should use now.
    keeps_menu_open: bool = False  # The menu stays open after a use, to show the new value.
    about: str = ""  # A line that explains what the current value means.

    def hidden_because(self, why: str | Literal[False]) -> Self:
        """Given a reason, return a hidden copy that answers any use with that reason."""
        return replace(self, disabled=why, hidden=True) if why else self


class ControlSet(Struct, frozen=True, kw_only=True):
    """All the controls of one screen or menu, grouped by where they are shown."""

    title: str = ""
    text: str = ""
    # These controls go in the panel that explains why the game is held up.
    interruption_controls: Sequence[Control] = ()
    replies: Sequence[Control] = ()  # These controls answer a notice, and are shown with it.
    first: Control | None = None  # The screen's main button, such as Deal.
    # The things that the screen lists: the tables at home, the seats in a lobby, or a hand's cards.
    items: Sequence[Control] = ()
    choices: Sequence[Control] = ()  # The rows of a menu, or the buttons in the body of a screen.
    bar: Sequence[Control] = ()  # The buttons at the foot of the screen.
    # The keys of these controls work here, though the controls are shown elsewhere or not at all.
    shortcuts: Sequence[Control] = ()
    # True for a menu that asks "Are you sure?". The control on its Y key says yes.
    confirms: bool = False

    @property
    def controls(self) -> list[Control]:
        """Every control of the set. If two controls share a key, the earlier one gets the key."""
        urgent = [*self.interruption_controls, *self.replies, *without_none(self.first)]
        return [*urgent, *self.items, *self.choices, *self.bar, *self.shortcuts]

    def walk(self) -> Iterator[Control]:
        """Yield this set's controls, then those of every menu that can be opened from it."""
        yield from (controls := self.controls)
        for control in controls:
            if isinstance(control.opens, ControlSet) and not control.disabled:
                yield from control.opens.walk()

    def find(self, id: str) -> Control | None:
        return next((control for control in self.walk() if control.id == id), None)

    def answers(self, id: str) -> list[Control]:
        """Return the controls that answer a notice: the one with this id, then any that says no."""
        return [control for control in self.replies if control.id in (id, f"not {id}")]


def without_none(*controls: Control | None) -> list[Control]:
    return [control for control in controls if control]


def menu(title: str, *controls: Control | None, text: str = "") -> ControlSet:
    shown = [control for control in without_none(*controls) if not control.hidden]
    hidden = [control for control in without_none(*controls) if control.hidden]
    return ControlSet(title=title, text=text, choices=shown, shortcuts=hidden)


def submenu(id: str, control_set: ControlSet, key: str = "", value: str = "") -> Control:
    return Control(id, control_set.title, opens=control_set, key=key, value=value)


def with_confirmation(control: Control, title: str, text: str, *more: Control) -> Control:
    """Return a copy of the control that asks for a yes or a no before it acts."""
    yes = Control(f"yes {control.id}", _("Yes"), control.does, key="y")
    choices = [Control("no", _("No"), key="n"), yes, *more]
    control_set = ControlSet(title=title, text=text, choices=choices, confirms=True)
    return replace(control, does=None, opens=control_set)


def numbered(controls: Iterable[Control]) -> list[Control]:
    """Number controls from 1. The number is a control's key, and is typed after its word."""
    return [
        replace(each, key=str(n) if n < 10 else "", number=n) for n, each in enumerate(controls, 1)
    ]


def use(control: Control, player: Player) -> bool:
    """Do what a control does, or show the player why the control is disabled.

    Return True if it was done, in which case the front end shows whatever the control `opens`.
    """
    if control.disabled:
        player.table.refuse(control.disabled, player.clock())
        return False
    player.table.forget_refusal()
    if callable(control.does):
        control.does()
    elif control.does is not None:
        player.do(control.does)
    return True
