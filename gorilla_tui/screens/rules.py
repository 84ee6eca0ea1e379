"""The rules, a picture and a few lines at a time."""

from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size, back_picture, card_picture
from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.language import N_, _
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.keys import Key

BACK = "back"
FITS, MISFITS = "✓", "×"


class Page(NamedTuple):
    title: str
    card: str
    beside: tuple[tuple[str, str], ...]  # small cards, each with a mark beneath
    text: str


PAGES = (
    Page(
        N_("Same colour, or same animal"),
        "red tiger",
        (("red zebra", FITS), ("blue tiger", FITS), ("green hippo", MISFITS)),
        N_(
            "Everyone gets six cards, and the youngest opens with any animal. On your turn, play "
            "a card of the same colour or the same animal. The first with no cards left wins!"
        ),
    ),
    Page(
        N_("Nothing fits? Draw"),
        "yellow giraffe",
        (("blue lion", MISFITS), ("red parrot", MISFITS), (BACK, "+1")),
        N_(
            "If you can play, you must. If you can't, draw one card. If that card fits, it is "
            "played at once."
        ),
    ),
    Page(
        N_("The panther"),
        "green panther",
        ((BACK, "+1"), (BACK, "+1"), (BACK, "+1")),
        N_("Everyone else draws one card."),
    ),
    Page(
        N_("The monkey"),
        "blue monkey",
        ((BACK, "× × ×"), (BACK, "►►►")),
        N_("The next player misses their turn."),
    ),
    Page(
        N_("The elephant"),
        "yellow elephant",
        ((BACK, "◄◄◄"), (BACK, "◄◄◄"), (BACK, "◄◄◄")),
        N_("Play changes direction. The arrows on the road show which way it goes."),
    ),
    Page(
        N_("The joker"),
        "joker",
        (("green crocodile", FITS), ("red lion", FITS), ("blue gorilla", FITS)),
        N_(
            "The joker goes on any animal, but never as your last card. The next player then "
            "plays any animal or any gorilla."
        ),
    ),
    Page(
        N_("The gorilla: slap it!"),
        "red gorilla",
        ((BACK, "+1"), (BACK, "+2"), (BACK, "+3")),
        N_(
            "A gorilla goes on its own colour, or on the joker. Everyone else slaps it with Space "
            "or a click. The slowest draws three cards, then starts again with any animal. Slap "
            "with no gorilla there, and your hand is stuck for a second."
        ),
    ),
    Page(
        N_("One card left: Gorilla!"),
        "green parrot",
        (("green lion", "Gorilla!"),),
        N_(
            "Down to one card? Press G to call Gorilla! You may call just before you play your "
            "last card but one. If you forget, anyone can catch you with C after two seconds, "
            "and you draw one card."
        ),
    ),
)


class Rules(Screen):
    _page = 0

    def keys(self) -> list[Key]:
        return [
            Key("left scroll_up", partial(self._turn, -1), _("Previous")),
            Key("right enter scroll_down", partial(self._turn, 1), _("Next"), lit=True),
            Key("escape q h", self.close, _("Back")),
        ]

    def draw(self, canvas: Canvas) -> None:
        palette, page = canvas.palette, PAGES[self._page]
        large = canvas.width >= 134 and canvas.height >= 36
        big, small = (Size.LARGE, Size.MEDIUM) if large else (Size.MEDIUM, Size.SMALL)
        area = canvas.middle(132 if large else 76, big.height + 12)
        canvas.spot(canvas.region, partial(self._turn, 1))
        canvas.centre(area, area.y, _(page.title), palette.title)
        lawn = Region(area.x, area.y + 1, area.width, big.height + 2)
        canvas.panel(lawn, palette.felt)
        x = lawn.x + (lawn.width - big.width - 3 - len(page.beside) * (small.width + 2)) // 2
        canvas.blit(x, lawn.y + 1, sprite(card_picture, Card.named(page.card), big, canvas.look))
        x, y = x + big.width + 5, lawn.y + (lawn.height - small.height - 1) // 2
        for name, mark in page.beside:
            if name == BACK:
                canvas.blit(x, y, sprite(back_picture, small, canvas.look))
            else:
                canvas.blit(x, y, sprite(card_picture, Card.named(name), small, canvas.look))
            style = {FITS: palette.cheer, MISFITS: palette.alarm}.get(mark, palette.lit)
            text = {FITS: _("✓ yes"), MISFITS: _("× no")}.get(mark, mark)
            canvas.tag(Region(x, 0, small.width, 1), y + small.height + 1, text, style)
            x += small.width + 2
        text_area = canvas.middle(72, 5, Region(area.x, lawn.bottom + 1, area.width, 5))
        canvas.paragraph(text_area, _(page.text), palette.text)
        dots = " ".join("●" if n == self._page else "○" for n in range(len(PAGES)))
        canvas.centre(area, area.bottom - 2, dots, palette.faint)
        if self.scene.view and self.scene.view.my_turn:
            canvas.tag(area, area.bottom - 1, _("Your turn!"), palette.lit)
        self.draw_footer(canvas)

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % len(PAGES)
