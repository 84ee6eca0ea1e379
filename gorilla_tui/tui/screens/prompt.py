"""The screens that ask the player to type a line, such as a name or an address."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Center, Vertical

from gorilla_tui.state.controls import Control, TextPrompt
from gorilla_tui.text.language import N_, NP_, _
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.emblems import Logo
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from gorilla_tui.tui.widgets.text_entry import Keyboard, TextField
from net.model.names import clean

_OK = key("enter", "submit", N_("OK"))
MAX_ADDRESS = 260
# Translators: the letters of the keyboard for names, in rows with a space between them. There is
# room for four rows of 19 letters, but only 10 in the last.
NAME_KEYS = NP_("keyboard", "ABCDEFGHIJKLM NOPQRSTUVWXYZ ÉÈËÏÇ")
ADDRESS_KEYS = ("1234567890.:", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ-")


class PromptScreen(GameScreen):
    """The screen that asks a control's question, and gives the typed answer to that control."""

    BINDINGS: ClassVar[Bindings] = [_OK, key("escape", "close", N_("Back"))]
    _refused_answer: str | None = None  # The answer that the error on show is about.

    def accept(self, text: str) -> None:
        """Give the answer to the control. Raises a `ValueError` that says what is wrong with it."""
        if (control := self.control_set.find(self.opener)) and control.typed:
            control.typed(text)

    def controls_with_keys(self) -> Iterable[Control]:
        return ()  # Every letter is part of the answer.

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Logo(self.state)
            yield Paragraph(id="question")
            yield Center(TextField())
            yield Paragraph(id="error")
            yield Keyboard(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        control, field = self.control_set.find(self.opener), self.query_one(TextField)
        question = control.opens if control else None
        assert isinstance(question, TextPrompt)
        self.query_one(Keyboard).rows = ADDRESS_KEYS if question.is_address else name_keys()
        field.tidy = _tidy_address if question.is_address else clean
        field.set_class(question.is_address, "wide")
        field.value = question.initial_text
        field.select_all()
        self.set_focus(field)
        self.query_one("#question", Paragraph).text = question.text
        self.query_one("#error", Paragraph).text = ""

    def highlighted_actions(self) -> Collection[str]:
        return ["submit"] if self.query_one(TextField).value else []

    def on_input_changed(self, event: TextField.Changed) -> None:
        if event.input.value != self._refused_answer:
            self.query_one("#error", Paragraph).text = ""
        self.redraw()

    def action_tap(self, letter: str) -> None:
        field = self.query_one(TextField)
        starts_word = field.value[: min(field.selection)][-1:] in " -"
        field.enter(letter if starts_word else letter.lower())

    def action_erase(self) -> None:
        self.query_one(TextField).action_delete_left()

    def action_submit(self) -> None:
        # The last letters typed may still be in the field's message queue, so the answer is read
        # through that same queue.
        self.query_one(TextField).call_later(self.run_action, "answer")

    def action_answer(self) -> None:
        if not self.is_active:
            return
        field = self.query_one(TextField)
        try:
            self.accept(field.value.strip())
        except ValueError as error:
            self._refused_answer = field.value
            self.query_one("#error", Paragraph).text = str(error)
        else:
            self.action_close()


class FirstLaunchPromptScreen(PromptScreen):
    """The prompt for the player's name at the first launch.

    The app cannot go on without a name, so Escape quits instead of going back.
    """

    BINDINGS: ClassVar[Bindings] = [_OK, key("escape", "app.quit", N_("Quit"))]

    def accept(self, text: str) -> None:
        super().accept(text)
        self.state.go_to_first_table()


def name_keys() -> list[str]:
    *rows, last = _(NAME_KEYS).split()
    return [*rows, last + "-' "]


def _tidy_address(text: str) -> str:
    return printable(" ".join(text.split()))[:MAX_ADDRESS]
