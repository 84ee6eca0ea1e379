"""The game, for those who watch: no hands, a running commentary and the last photo finish."""

from textual.geometry import Region

from engine.cards import Card
from engine.events import Played
from gorilla_tui.art import ink, shape
from gorilla_tui.screens.holdup import draw_holdup, holdup, table_alert
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table_menus import Reactions, TableMenu, leave, seat_key
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.board import draw_flights, draw_piles, draw_ribbon, draw_ring
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.keys import Key
from gorilla_tui.widgets.photo_finish import draw_photo_finish
from gorilla_tui.widgets.ring import lay_out


class Television(Screen):
    def keys(self) -> list[Key]:
        return [
            seat_key(self),
            Key("r", self.opens(Reactions), _("React")),
            Key("h", self.opens(Rules), _("Rules")),
            Key("m escape", self.opens(TableMenu), _("Menu")),
            Key("q", leave(self), _("Leave")),
        ]

    def draw(self, canvas: Canvas) -> None:
        view, setup, race = self.scene.view, self.scene.setup, self.sitting.effects.race
        if view is None or setup is None:
            return
        rows = 8 if canvas.height < 42 else 10
        area = Region(0, 0, canvas.width, canvas.height - rows - 1)
        ring = lay_out(area, len(view.counts), None)
        draw_ring(canvas, ring, self.sitting, view)
        if held := holdup(self):
            draw_holdup(canvas, ring.centre, held)
        else:
            draw_piles(canvas, ring, self.sitting, view)
            draw_ribbon(canvas, ring, self.sitting)
        if not held and (alert := table_alert(self.scene)):
            canvas.tag(ring.road, ring.road.bottom - 1, alert, canvas.palette.alarm)
        elif self.sitting.me and self.sitting.me.wants_seat:
            text = _("You will play in the next game.")
            canvas.tag(ring.road, ring.road.bottom - 1, text, canvas.palette.cheer)
        desk = Region(ring.road.x - 5, area.bottom, ring.road.width + 10, rows)
        if race:
            desk, photo = desk.split_vertical(desk.width * 11 // 20)
            draw_photo_finish(canvas, photo.shrink((0, 0, 0, 1)), setup, race)
        self._draw_commentary(canvas, desk)
        draw_flights(canvas, ring, self.sitting, lambda _card: desk)
        self.draw_footer(canvas)

    def _draw_commentary(self, canvas: Canvas, box: Region) -> None:
        palette, seats = canvas.palette, self.sitting.seats
        canvas.panel(box, palette.panel)
        if canvas.before(self.sitting.refusal.until):
            canvas.tag(box, box.y, self.sitting.refusal.text, palette.alarm)
        else:
            canvas.tag(box, box.y, _("Live"), palette.title)
        events = self.sitting.effects.events[2 - box.height :]
        for y, event in enumerate(events, box.y + 1):
            match event:
                case Played(card=Card(colour=colour)) if colour:
                    canvas.write(box.x + 2, y, shape(colour, canvas.look), ink(colour, canvas.look))
            style = palette.strong if y == box.y + len(events) else palette.faint
            canvas.write(box.x + 4, y, words.commentary(event, seats), style, box.width - 5)
