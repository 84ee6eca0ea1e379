"""Screens that ask for a line of text, with a keyboard on the screen for the mouse."""

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from gorilla_tui.art import logo_picture
from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.address import parse_address
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, Command, sprite
from gorilla_tui.widgets.glyphs import cells
from gorilla_tui.widgets.keys import Key
from net.api.intents import Sit
from net.model.names import MAX_COLUMNS, clean

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp

FIELD = 40  # columns


class Prompt(Screen):
    keyboard = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "ÉÈËÏÇ-' ")
    limit = MAX_COLUMNS

    def __init__(self, app: "GorillaApp", text: str = "") -> None:
        super().__init__(app)
        self.text = text
        self._offered = bool(text)  # typing replaces what was offered; erasing edits it
        self._error = ""

    def question(self) -> str:
        raise NotImplementedError

    def accept(self, text: str) -> None:
        """Act on the answer, or raise a ValueError that says what is wrong with it."""
        raise NotImplementedError

    def way_out(self) -> Key:
        return Key("escape", self.close, _("Back"))

    def keys(self) -> list[Key]:
        return [
            Key("enter", self._submit, _("OK"), lit=bool(self.text)),
            Key("backspace ctrl+h", self._erase),
            Key("space", partial(self.take_text, " ")),
            self.way_out(),
        ]

    def take_text(self, text: str) -> None:
        typed = ("" if self._offered else self.text) + text
        kept = (
            clean(typed, self.limit) if self.limit <= MAX_COLUMNS else typed.strip()[: self.limit]
        )
        self.text = kept + " " * (bool(kept) and text == " ")
        self._offered, self._error = False, ""

    def draw(self, canvas: Canvas) -> None:
        palette, page = canvas.palette, canvas.page
        logo = sprite(logo_picture, canvas.look)
        canvas.blit(page.x + (page.width - logo.width) // 2, page.y, logo)
        canvas.centre(page, page.y + 9, self.question(), palette.title)
        field = Region(page.x + (page.width - FIELD) // 2 - 2, page.y + 10, FIELD + 4, 3)
        canvas.panel(field, palette.panel)
        shown = "".join(cells(self.text)[1 - FIELD :])
        style = palette.cap if self._offered else palette.strong
        end = canvas.centre(field, field.y + 1, shown, style).right
        canvas.write(end, field.y + 1, "▌", palette.title)
        canvas.paragraph(Region(page.x, field.bottom, page.width, 2), self._error, palette.bad)
        for n, letters in enumerate(self.keyboard):
            caps: list[tuple[str, Command]] = [
                (letter, partial(self._tap, letter)) for letter in letters
            ]
            if n == len(self.keyboard) - 1:
                caps += [(_("← Erase"), self._erase), (_("✓ OK"), self._submit)]
            x = page.x + (page.width - sum(len(cap) + 3 for cap, _does in caps) + 1) // 2
            y = page.y + 16 + 2 * n
            for cap, command in caps:
                style = palette.lit if command == self._submit else palette.cap
                canvas.spot(Region(x, y, len(cap) + 2, 1), command)
                x = canvas.write(x, y, f" {cap} ", style) + 1
        self.draw_footer(canvas)

    def _tap(self, letter: str) -> None:
        starts_word = self._offered or not self.text or self.text[-1] in " -"
        self.take_text(letter if starts_word else letter.lower())

    def _erase(self) -> None:
        self.text, self._offered, self._error = self.text[:-1], False, ""

    def _submit(self) -> None:
        try:
            self.accept(self.text.strip())
        except ValueError as error:
            self._error = str(error)
        else:
            self.close()


class NamePrompt(Prompt):
    stays = True

    def __init__(self, app: "GorillaApp", then: Command | None = None) -> None:
        """`then` is what waits for a first name: there is no going back from that prompt."""
        super().__init__(app, app.player.name)
        self._then = then

    def question(self) -> str:
        return _("What is your name?")

    def way_out(self) -> Key:
        return Key("escape", self.app.exit, _("Quit")) if self._then else super().way_out()

    def accept(self, text: str) -> None:
        if not text:
            raise ValueError(_("Type a name, or click its letters."))
        self.app.player.change(name=text)
        if self._then:
            self._then()


class TablePrompt(Prompt):
    def question(self) -> str:
        return _("What is your table called?")

    def accept(self, text: str) -> None:
        if not text:
            raise ValueError(_("Type a name, or click its letters."))
        self.sitting.do(Sit(name=text))


class AddressPrompt(Prompt):
    keyboard = ("1234567890.:", "ABCDEFGHIJKLM", "NOPQRSTUVWXYZ-")
    limit = 260

    def __init__(self, app: "GorillaApp") -> None:
        super().__init__(app, app.player.settings.values.address)

    def question(self) -> str:
        return _("Type the address shown in the other laptop's lobby")

    def accept(self, text: str) -> None:
        address = parse_address(text)
        self.app.player.change(address=text)
        self.app.player.typed_address = address
        self.sitting.do(Sit(address=address))
