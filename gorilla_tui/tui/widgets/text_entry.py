"""The field in which the player types a line of text."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from net.model.names import JOINERS


class TextField(Input):
    """A one-line input that cleans its value with the function `tidy` as the player types.

    A trailing space is kept, so that the player can type another word.
    """

    def __init__(self) -> None:
        self.tidy: Callable[[str], str] = str
        super().__init__(select_on_focus=False)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        kept = self.tidy(value)
        return f"{kept} " if kept and value[-1].isspace() else kept

    def enter(self, text: str) -> None:
        """Insert `text` as if it had been typed, replacing the selection."""
        self.replace(text, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        # Textual's `Input` would keep only the first line of the paste, even if that line is blank.
        event.stop().prevent_default()
        self.enter(event.text)

    async def on_key(self, event: events.Key) -> None:
        # Some scripts need zero-width joiners, which Textual's `Input` ignores as unprintable.
        if event.character and event.character in JOINERS:
            self.enter(event.character)
        # The field runs its own bindings at once. If Backspace bubbled up to the app as usual,
        # letters typed after it would be inserted first.
        active = self.screen.active_bindings.get(event.key)
        if active and active.node is self:
            event.stop()
            await self.run_action(active.binding.action)
