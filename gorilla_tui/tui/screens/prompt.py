"""Screens that ask for a line of text."""

from collections.abc import Collection
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Center, Vertical

from gorilla_tui.text.address import parse_address
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.emblems import Logo
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from gorilla_tui.tui.widgets.text_entry import Field, Keyboard
from net.api.intents import Sit
from net.model.names import clean

_OK = key("enter", "submit", N_("OK"))
MAX_ADDRESS = 260


class Prompt(GameScreen):
    BINDINGS: ClassVar[Bindings] = [_OK, key("escape", "close", N_("Back"))]
    QUESTION = ""
    LETTERS = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "ÉÈËÏÇ-' ")
    _refused: str | None = None  # the answer that the error is about

    def offered(self) -> str:
        """What the field starts with. Typing replaces it."""
        return ""

    def tidy(self, text: str) -> str:
        return clean(text)

    def accept(self, text: str) -> None:
        """Act on the answer, or raise a ValueError that says what is wrong with it."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Logo(self.state)
            yield Paragraph(id="question")
            yield Center(Field(self.tidy))
            yield Paragraph(id="error")
            yield Keyboard(self.state, self.LETTERS)
        yield KeyBar(self.state)

    def enter(self) -> None:
        field = self.query_one(Field)
        field.value = self.offered()
        field.select_all()
        self.set_focus(field)
        self.query_one("#question", Paragraph).text = _(self.QUESTION)
        self.query_one("#error", Paragraph).text = ""

    def lit(self) -> Collection[str]:
        return ["submit"] if self.query_one(Field).value else []

    def on_input_changed(self, event: Field.Changed) -> None:
        if event.input.value != self._refused:
            self.query_one("#error", Paragraph).text = ""
        self.redraw()

    def action_tap(self, letter: str) -> None:
        field = self.query_one(Field)
        starts_word = field.value[: min(field.selection)][-1:] in " -"
        field.enter(letter if starts_word else letter.lower())

    def action_erase(self) -> None:
        self.query_one(Field).action_delete_left()

    def action_submit(self) -> None:
        # The field may not have taken in the last letters yet.
        self.query_one(Field).call_later(self.run_action, "answer")

    def action_answer(self) -> None:
        if not self.is_active:
            return
        field = self.query_one(Field)
        try:
            self.accept(field.value.strip())
        except ValueError as error:
            self._refused = field.value
            self.query_one("#error", Paragraph).text = str(error)
        else:
            self.action_close()


def _named(text: str) -> str:
    if not text:
        raise ValueError(_("Type a name, or click its letters."))
    return text


class NamePrompt(Prompt):
    QUESTION = N_("What is your name?")
    STAYS = True

    def offered(self) -> str:
        return self.state.player.name

    def accept(self, text: str) -> None:
        self.state.player.become(_named(text))


class NewcomerPrompt(NamePrompt):
    QUESTION = N_("Who else plays on this laptop?")

    def offered(self) -> str:
        return ""


class FirstNamePrompt(NamePrompt):
    """Everything waits for it, so there is nothing to go back to."""

    BINDINGS: ClassVar[Bindings] = [_OK, key("escape", "app.quit", N_("Quit"))]

    def accept(self, text: str) -> None:
        super().accept(text)
        self.state.set_off()


class TablePrompt(Prompt):
    QUESTION = N_("What is your table called?")

    def accept(self, text: str) -> None:
        self.send(Sit(name=_named(text)))


class AddressPrompt(Prompt):
    QUESTION = N_("Type the address shown in the other laptop's lobby")
    LETTERS = ("1234567890.:", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ-")

    def offered(self) -> str:
        return self.state.player.settings.values.address

    def tidy(self, text: str) -> str:
        return printable(" ".join(text.split()))[:MAX_ADDRESS]

    def accept(self, text: str) -> None:
        address = parse_address(text)
        self.state.player.change(address=text)
        self.state.player.typed_address = address
        self.send(Sit(address=address))
