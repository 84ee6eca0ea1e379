"""Past games: a list, and a viewer with every hand open."""

from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from textual.geometry import Region

from engine.cards import Card
from engine.events import Raced
from engine.game import Game
from gorilla_tui.art import Size, card_picture, ink, shape
from gorilla_tui.screens.menu import Choice, Menu
from gorilla_tui.screens.screen import Screen
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.board import draw_top
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.glyphs import cut
from gorilla_tui.widgets.hand import fan, in_order
from gorilla_tui.widgets.keys import Key
from gorilla_tui.widgets.photo_finish import draw_photo_finish

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp
    from gorilla_tui.storage.replay import Replay

PACE = 1.0  # seconds a move, while playing
SIDE = 30  # columns for the pot and the commentary


class Replays(Menu):
    width = 72

    def __init__(self, app: "GorillaApp") -> None:
        super().__init__(app)
        self._choices = [self._choice(path) for path in app.saves.finished()]

    def title(self) -> str:
        return _("Replays")

    def text(self) -> str:
        return "" if self._choices else _("Games that you finish will be here.")

    def choices(self) -> list[Choice]:
        return self._choices

    def _choice(self, path: Path) -> Choice:
        from gorilla_tui.storage.replay import load
        from gorilla_tui.storage.savefile import SaveError

        try:
            replay = load(path)
        except SaveError as error:
            return Choice(path.name, partial(self.app.director.warn, str(error)), value="×")
        winner = replay.steps[-1].game.turn
        names = (m.name + " ★" * (seat == winner) for seat, m in enumerate(replay.setup.seats))
        when = words.date(replay.saved_at)
        viewer = self.opens(partial(Viewer, replay=replay))
        return Choice(
            cut(", ".join(names), 44), viewer, value=f"{when} {'✓' if replay.honest else '!'}"
        )


class Viewer(Screen):
    def __init__(self, app: "GorillaApp", replay: "Replay") -> None:
        super().__init__(app)
        self._replay = replay
        self._step = 0
        self._next_at = inf

    def keys(self) -> list[Key]:
        playing = self._next_at < inf
        return [
            Key("left scroll_up", partial(self._go, self._step - 1), _("Previous")),
            Key("right scroll_down", partial(self._go, self._step + 1), _("Next")),
            Key("enter space", self._toggle, _("Pause") if playing else _("Play"), lit=True),
            Key("down", partial(self._to_race, 1), _("Race")),
            Key("up", partial(self._to_race, -1)),
            Key("home", partial(self._go, 0)),
            Key("end", partial(self._go, len(self._replay.steps))),
            Key("escape q", self.close, _("Back")),
        ]

    def advance(self, canvas: Canvas) -> None:
        if not canvas.before(self._next_at):
            self._go(self._step + 1)
            if self._step < len(self._replay.steps) - 1:
                self._next_at = canvas.now + PACE
                canvas.before(self._next_at)

    def draw(self, canvas: Canvas) -> None:
        palette, replay = canvas.palette, self._replay
        step = replay.steps[self._step]
        area = canvas.middle(min(canvas.width, 130), min(canvas.height - 1, 52))
        if replay.honest:
            audit, style = _("✓ The deal matches what the host committed to."), palette.good
        else:
            audit, style = _("! The deal does NOT match the commitment."), palette.bad
        canvas.write(area.x + 1, area.y, audit, style)
        self._draw_progress(canvas, Region(area.x + 1, area.bottom - 1, area.width - 2, 1))
        side = Region(area.right - SIDE - 1, area.y + 1, SIDE, area.height - 2)
        if race := next((event for event in step.events if isinstance(event, Raced)), None):
            draw_photo_finish(canvas, Region(side.x, side.y, SIDE, 11), replay.setup, race)
        else:
            pot = Region(side.x + 3, side.y, *Size.MEDIUM.value)
            draw_top(canvas, pot, Size.MEDIUM, step.game.top)
        lines = "\n".join(words.commentary(event, replay.setup.seats) for event in step.events)
        canvas.paragraph(Region(side.x, side.y + 12, SIDE, side.height - 12), lines, palette.text)
        hands = Region(area.x + 1, side.y, area.width - SIDE - 3, side.height)
        self._draw_hands(canvas, hands, step.game)
        self.draw_footer(canvas)

    def _draw_hands(self, canvas: Canvas, area: Region, game: Game) -> None:
        roomy = area.width >= 90 and area.height // len(game.hands) > Size.MEDIUM.height
        palette, size = canvas.palette, Size.MEDIUM if roomy else Size.SMALL
        pitch = min(area.height // len(game.hands), size.height + 2)
        for seat, hand in enumerate(game.hands):
            y = area.y + seat * pitch
            style = palette.lit if seat == game.turn else palette.plate
            arrow = ("▼" if game.direction == 1 else "▲") if seat == game.turn else " "
            canvas.fill(Region(area.x, y, area.width, 1), style)
            canvas.write(area.x, y, f"{arrow} {self._replay.setup.seats[seat].name}", style)
            called = "Gorilla! " * (seat in game.called)
            canvas.right(area.right - 1, y, f"{called}{len(hand)}", style)
            cards = in_order(hand)
            if pitch < 5:
                # Too few rows for pictures: names tell the cards apart better than ears do.
                _draw_names(canvas, Region(area.x, y + 1, area.width, pitch - 1), cards)
                continue
            for card, x in zip(cards, fan(len(cards), area.width, size.width), strict=True):
                picture = sprite(card_picture, card, size, canvas.look)
                canvas.blit(area.x + min(x, area.width - size.width), y + 1, picture, pitch - 1)

    def _draw_progress(self, canvas: Canvas, row: Region) -> None:
        palette, steps = canvas.palette, len(self._replay.steps)
        end = canvas.right(row.right, row.y, f"{self._step + 1}/{steps}".rjust(9), palette.text)
        width = end - row.x
        canvas.write(row.x, row.y, "─" * width, palette.faint)
        for x in range(width):
            step = round(x * (steps - 1) / (width - 1))
            canvas.spot(Region(row.x + x, row.y, 1, 1), partial(self._go, step))
        for step in (*self._races(), self._step):
            x = row.x + step * (width - 1) // max(steps - 1, 1)
            mark, style = ("●", palette.title) if step == self._step else ("!", palette.bad)
            canvas.write(x, row.y, mark, style)
            canvas.spot(Region(x, row.y, 1, 1), partial(self._go, step))

    def _races(self) -> list[int]:
        steps = enumerate(self._replay.steps)
        return [n for n, step in steps if any(isinstance(event, Raced) for event in step.events)]

    def _to_race(self, way: int) -> None:
        races = self._races()[::way]
        self._go(next((n for n in races if (n - self._step) * way > 0), (*races, self._step)[0]))

    def _go(self, step: int) -> None:
        self._step, self._next_at = min(max(step, 0), len(self._replay.steps) - 1), inf

    def _toggle(self) -> None:
        if self._next_at < inf:
            self._next_at = inf
        else:
            self._step %= max(len(self._replay.steps) - 1, 1)
            self._next_at = self.app.clock() + PACE


def _draw_names(canvas: Canvas, area: Region, cards: list[Card]) -> None:
    across = max(-(-len(cards) // area.height), 4)
    width = area.width // across
    for n, card in enumerate(cards):
        mark = shape(card.colour, canvas.look) if card.colour else "?"
        style = ink(card.colour, canvas.look) if card.colour else canvas.palette.strong
        text = (mark + _(words.FIGURES[card.figure]))[: max(width - 1, 2)]
        canvas.write(area.x + n % across * width, area.y + n // across, text, style)
