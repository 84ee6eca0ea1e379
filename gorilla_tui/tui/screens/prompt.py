"""The screens that ask the player to type a line, such as a name or an address."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Center, Vertical

from gorilla_tui.state.controls import Control, TextPrompt
from gorilla_tui.text.language import N_, NP_, _
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.alphabet import Alphabet
from gorilla_tui.tui.widgets.emblems import Logo
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from gorilla_tui.tui.widgets.text_entry import TextField
from net.model.names import clean

_ANSWERING = [
    key("enter", "choose_letter", N_("Choose")),
    key("enter", "submit", N_("OK")),
    key("up", "move(0, -1)"),
    key("down", "move(0, 1)"),
    key("left", "move(-1, 0)"),
    key("right", "move(1, 0)"),
]
MAX_ADDRESS = 260
# Translators: the letters of the keyboard for names, in rows with a space between them. There is
# room for four rows of 19 letters, but only 10 in the last.
NAME_KEYS = NP_("keyboard", "ABCDEFGHIJKLM NOPQRSTUVWXYZ ÉÈËÏÇ")
ADDRESS_KEYS = ("1234567890.:", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ-")


class PromptScreen(GameScreen):
    """The screen that asks a control's question, and gives the typed answer to that control."""

    BINDINGS: ClassVar[Bindings] = [*_ANSWERING, key("escape", "close", N_("Back"))]
    _refused_answer: str | None = None  # The answer that the error on show is about.

    @property
    def alphabet(self) -> Alphabet:
        return self.query_one(Alphabet)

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
            yield Alphabet(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        control, field = self.control_set.find(self.opener), self.query_one(TextField)
        question = control.opens if control else None
        assert isinstance(question, TextPrompt)
        self.alphabet.start_over(ADDRESS_KEYS if question.is_address else name_keys())
        field.tidy = _tidy_address if question.is_address else clean
        field.set_class(question.is_address, "wide")
        field.value = question.initial_text
        field.select_all()
        self.set_focus(field)
        self.query_one("#question", Paragraph).text = question.text
        self.query_one("#error", Paragraph).text = ""

    def highlighted_actions(self) -> Collection[str]:
        return ["choose_letter", "submit"] if self.query_one(TextField).value else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose_letter":
            return self.alphabet.cursor is not None
        if action == "move" and parameters[0] and self.alphabet.cursor is None:
            # Left and right belong to the text field, if it has any text to move through.
            return not self.query_one(TextField).value
        return super().check_action(action, parameters)

    def notice_key(self, event: events.Key) -> None:
        """Whoever types needs no cursor on the alphabet, and expects Enter to give the answer."""
        if event.is_printable:
            self.alphabet.cursor = None

    def on_mouse_move(self) -> None:
        if not self.alphabet.is_open:
            self.action_open_alphabet()

    def action_open_alphabet(self) -> None:
        self.alphabet.is_open = True
        self.redraw()

    def action_move(self, across: int, down: int) -> None:
        self.alphabet.move(across, down)

    async def action_choose_letter(self) -> None:
        if chosen := self.alphabet.chosen:
            await self.run_action(chosen.action)

    def on_input_changed(self, event: TextField.Changed) -> None:
        if event.input.value != self._refused_answer:
            self.query_one("#error", Paragraph).text = ""
        self.redraw()

    def click_context(self) -> object:
        return super().click_context(), self.alphabet.is_open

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

    BINDINGS: ClassVar[Bindings] = [*_ANSWERING, key("escape", "app.quit", N_("Quit"))]

    def accept(self, text: str) -> None:
        super().accept(text)
        self.state.go_to_first_table()


def name_keys() -> list[str]:
    *rows, last = _(NAME_KEYS).split()
    return [*rows, last + "-' "]


def _tidy_address(text: str) -> str:
    return printable(" ".join(text.split()))[:MAX_ADDRESS]
