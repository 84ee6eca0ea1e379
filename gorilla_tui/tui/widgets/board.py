"""The board, with its seats and piles, as a spectator, a player and a learner see it."""

from math import ceil

from rich.cells import cell_len
from textual.geometry import Region

from engine.cards import Card
from engine.view import View
from gorilla_tui.art import Size
from gorilla_tui.state.advice import interruption, notice, table_alert
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.hand import must_draw
from gorilla_tui.state.lessons import BY_KEYS, LESSONS
from gorilla_tui.state.results import viewer_is_child
from gorilla_tui.state.seat_summary import seat_summary
from gorilla_tui.state.ways_to_play import name_on_the_table, pile_clock
from gorilla_tui.text import words
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.tui.drawing.canvas import Canvas, CopiedCells, card_sprite
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from gorilla_tui.tui.drawing.ring import BoardLayout, board_layout, road_picture
from gorilla_tui.tui.drawing.seat import draw_seat, draw_turn_pointer
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.commentary import draw_commentary
from gorilla_tui.tui.widgets.interruption import draw_interruption, draw_notice

LESSON_HEIGHT = 3


def draw_top_card(canvas: Canvas, box: Region, size: Size, card: Card | None) -> None:
    if card is None:
        canvas.border(box, canvas.palette.felt)
    else:
        canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look))


class Board(CanvasWidget):
    """The widget that shows a game's seats, pile and pot. A spectator sees it as it is here."""

    _under_caption: CopiedCells | None = None  # The caption's row, before any text was put on it.

    def ring(self, view: View) -> BoardLayout:
        return board_layout(self.outer_size.region, len(view.counts), view.seat)

    def regions_with_names(self, canvas: Canvas, ring: BoardLayout) -> list[Region]:
        """Return the regions that no flying card may cover."""
        return [ring.commentary, *(plate.box for plate in ring.plates.values())]

    def drawing_inputs(self) -> object:
        return self.table, self.table.version, self.table.claim, self.state.settings.values

    def draw(self, canvas: Canvas) -> None:
        if (view := self.table.scene.view) is None:
            return
        ring, turning = self.ring(view), canvas.before(self.table.effects.turning_until)
        road = road_picture(canvas.region.size, canvas.palette, ring.road, view.direction, turning)
        canvas.start_from(road)
        self.draw_seats(canvas, ring, view)
        if delay := interruption(self.table):
            draw_interruption(canvas, ring.middle, delay, self.control_set.interruption_controls)
        else:
            self.draw_centre(canvas, ring, view)
        if ring.commentary:
            draw_commentary(canvas, ring.commentary, self.table)
        self._under_caption = canvas.copy(Region(0, ring.road.bottom - 1, canvas.width, 1))
        if not draw_notice(canvas, ring.road.bottom - 1, self.table, self.control_set):
            self.draw_caption(canvas, ring.road)

    def draw_seats(self, canvas: Canvas, ring: BoardLayout, view: View) -> None:
        for seat, plate in ring.plates.items():
            summary = seat_summary(self.table, view, seat, canvas)
            draw_seat(canvas, plate, summary)
            if summary.has_turn:
                room = ring.pile.x - ring.plates[view.seat or 0].box.right
                draw_turn_pointer(canvas, plate.box, ring.road, room)
            if view.seat not in (None, seat) and summary.cards == 1:
                canvas.spot(plate.box, "use('catch')")

    def draw_centre(self, canvas: Canvas, ring: BoardLayout, view: View) -> None:
        self._draw_piles(canvas, ring, view)
        ribbon = self.table.effects.ribbon
        if ribbon and canvas.before(ribbon.until):
            row = Region(ring.middle.x, ring.pot.bottom - 2, ring.middle.width, 3)
            width = min(max(row.width, cell_len(ribbon.text) + 2), canvas.width)
            box = canvas.middle(width, 3, row)
            style = canvas.palette.for_mood(ribbon.mood)
            canvas.panel(box, style if canvas.palette.coloured else canvas.palette.strong)
            canvas.centre(box.shrink((0, 1, 0, 1)), box.y + 1, ribbon.text, style)

    def draw_caption(self, canvas: Canvas, road: Region) -> None:
        if not interruption(self.table) and (alert := table_alert(self.table.scene)):
            canvas.tag(canvas.region, road.bottom - 1, alert, canvas.palette.alarm)
        elif self.table.me and self.table.me.wants_seat:
            text = _("You will play in the next game.")
            canvas.tag(canvas.region, road.bottom - 1, text, canvas.palette.cheer)
        elif on := options_summary(self.table.scene):
            canvas.tag(canvas.region, road.bottom - 1, on, canvas.palette.magic)

    def _draw_piles(self, canvas: Canvas, ring: BoardLayout, view: View) -> None:
        palette, pile = canvas.palette, ring.pile
        if view.pile:
            canvas.blit(pile.x, pile.y, card_sprite(None, ring.pile_size, canvas.look))
        else:
            canvas.border(pile, palette.felt)
        self._label_pile(canvas, pile, view)
        landing = self.table.effects.landing(canvas)
        draw_top_card(canvas, ring.pot, ring.pot_size, landing.covers if landing else view.top)
        if not landing and (text := words.free_choice(view)):
            y = ring.pot.bottom - 1 if view.top else ring.pot.y + ring.pot.height // 2
            canvas.tag(ring.pot, y, text, palette.magic)
        if view.seat is not None:
            canvas.spot(pile, "key('d')")
        if must_draw(view):
            canvas.border(pile.grow((1, 1, 1, 1)), palette.title)
            canvas.centre(pile, pile.y - 1, " ▼ ▼ ▼ ", palette.lit)
            label = pgettext("take a card from the pile", "Draw")
            canvas.tag(pile, pile.bottom, label, palette.lit)

    def _label_pile(self, canvas: Canvas, pile: Region, view: View) -> None:
        """Write the variant's name above the pile, and the number of cards left below it.

        In Quick, where the pile is the game's clock, a bar also shows how much of it is left.
        """
        palette, room = canvas.palette, pile.grow((0, 2, 0, 2))
        if name := name_on_the_table(self.table.scene):
            canvas.tag(room, pile.y - 2, name, palette.magic)
        if (clock := pile_clock(self.table.scene, view)) is None:
            canvas.centre(pile, pile.bottom, str(view.pile), palette.felt)
            return
        style = palette.alarm if clock.urgent else palette.felt
        canvas.centre(room, pile.bottom, clock.text, style)
        bar = ("▆" * ceil(pile.width * clock.left)).ljust(pile.width, "·")
        canvas.write(pile.x, pile.bottom + 1, bar, palette.bad if clock.urgent else palette.title)


class PlayerBoard(Board):
    """The board for a seated player, which also shows the photo finish and the latest event.

    A player's window may have no room for the commentary, where a spectator sees those.
    """

    def regions_with_names(self, canvas: Canvas, ring: BoardLayout) -> list[Region]:
        regions = super().regions_with_names(canvas, ring)
        return [*regions, ring.road] if self._photo_finish_covers_pile(canvas, ring) else regions

    def _photo_finish_covers_pile(self, canvas: Canvas, ring: BoardLayout) -> bool:
        effects = self.table.effects
        return bool(effects.race and not ring.commentary and canvas.before(effects.race_until))

    def draw_centre(self, canvas: Canvas, ring: BoardLayout, view: View) -> None:
        race, setup = self.table.effects.race, self.table.scene.setup
        if not (setup and race and self._photo_finish_covers_pile(canvas, ring)):
            return super().draw_centre(canvas, ring, view)
        # The top card stays in sight beside the photo finish, so that play can go on.
        centre, (card_width, card_height) = ring.middle, ring.pile_size.value
        x, y, width, height = canvas.middle(min(centre.width, 100), centre.height, centre)
        finish = Region(x, y, width - card_width - 1, height)
        laid_by, for_child = self.table.effects.race_laid_by, viewer_is_child(self.table)
        draw_photo_finish(canvas, finish, setup, race, laid_by, for_child)
        top = Region(finish.right + 1, y + (height - card_height) // 2, card_width, card_height)
        return draw_top_card(canvas, top, ring.pile_size, view.top)

    def with_new_caption(self, now: float) -> Canvas | None:
        """Return the last drawing with only its caption renewed, or None if it has no caption."""
        view, canvas = self.table.scene.view, self.last_drawing(now)
        if not (view and canvas and self._under_caption) or notice(self.table, now):
            return None
        canvas.paste(self._under_caption)
        self.draw_caption(canvas, self.ring(view).road)
        return canvas

    def draw_caption(self, canvas: Canvas, road: Region) -> None:
        if (number := self.table.effects.headline) is not None:
            text, palette = self.table.event_line(number).text, canvas.palette
            canvas.tag(canvas.region, road.bottom - 1, text, palette.strong + palette.panel)


class PracticeBoard(PlayerBoard):
    """The board of the practice round, with the lesson's text and progress across the top."""

    def ring(self, view: View) -> BoardLayout:
        area = self.outer_size.region.shrink((LESSON_HEIGHT, 0, 0, 0))
        return board_layout(area, len(view.counts), view.seat)

    @property
    def lesson_box(self) -> Region:
        return Region((self.outer_size.width - 60) // 2, 0, 60, LESSON_HEIGHT)

    def draw_caption(self, canvas: Canvas, road: Region) -> None:
        if (practice_round := self.state.player.practice_round) is None:
            return
        style = canvas.palette.cheer if practice_round.passed else canvas.palette.magic
        box = self.lesson_box
        canvas.fill(box, style)
        done = practice_round.number + (1 if practice_round.passed else 0)
        canvas.centre(box, box.y, " ".join("●" * done + "○" * (len(LESSONS) - done)), style)
        text = practice_round.words(BY_KEYS)
        canvas.paragraph(box.shrink((1, 1, 0, 1)), text, style)
