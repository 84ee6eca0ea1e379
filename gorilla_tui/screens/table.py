"""The game, for someone who holds cards."""

from functools import partial
from math import inf

from textual.geometry import Region

from engine.cards import Card
from engine.game import Need
from engine.view import View
from gorilla_tui.art import Size
from gorilla_tui.screens.holdup import draw_holdup, holdup, table_alert
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table_menus import Reactions, TableMenu, leave
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.board import draw_flights, draw_piles, draw_ribbon, draw_ring, draw_top
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.glyphs import columns
from gorilla_tui.widgets.hand import draw_hand, in_order
from gorilla_tui.widgets.keys import DOUBLE_PRESS, Key
from gorilla_tui.widgets.photo_finish import draw_photo_finish
from gorilla_tui.widgets.plate import draw_link, mood_style
from gorilla_tui.widgets.ring import Ring, lay_out
from net.model.actions import CallGorilla, CatchLapse, DrawCard, PlayCard, SetPaused

AUTO_REPEAT = 0.1  # seconds; presses closer than this come from a held key


class Table(Screen):
    _cursor = 0
    _aimed_for = -1  # the turn for which the cursor was last put on a playable card
    _moved_at = _tried_at = -inf

    def keys(self) -> list[Key]:
        held, table = holdup(self), self.scene.table
        return [
            *(key._replace(label="") for key in (held.keys if held else ())),
            *self.game_keys(),
            Key("m escape", self.opens(TableMenu), _("Menu")),
            Key("h", self.opens(Rules), _("Rules")),
            Key("q", leave(self), _("Leave")),
            Key("p", self.sends(SetPaused(not (table and table.paused_by))), _("Pause")),
            Key("r", self.opens(Reactions), _("React")),
        ]

    def game_keys(self) -> list[Key]:
        view = self.scene.view
        if view is None:
            return []
        stuck = view.my_turn and not view.playable
        # Of one width, so that the buttons beside it never move.
        label = (_("Draw") if stuck else _("Play")).ljust(max(len(_("Draw")), len(_("Play"))))
        play = partial(self._draw_card, view) if stuck else partial(self._play, view, self._cursor)
        due = view.may_call and (len(view.hand) == 1 or bool(view.playable))
        return [
            Key("left scroll_up", partial(self._move, view, -1)),
            Key("right scroll_down", partial(self._move, view, 1)),
            Key("d down", partial(self._draw_card, view)),
            Key("enter up", play, label, lit=view.my_turn),
            Key("space", self.app.director.slap, _("Slap")),
            Key("g", self.sends(CallGorilla()), _("Gorilla!"), lit=due),
            Key("c", self.sends(CatchLapse()), _("Catch")),
        ]

    def draw(self, canvas: Canvas) -> None:
        view = self.scene.view
        if view is None or view.seat is None:
            return
        self._aim(view)
        size = Size.MEDIUM if canvas.width >= 118 and canvas.height >= 30 else Size.SMALL
        hand = Region(0, canvas.height - size.height - 2, canvas.width, size.height + 1)
        ring = lay_out(Region(0, 0, canvas.width, hand.y - 1), len(view.counts), view.seat)
        draw_ring(canvas, ring, self.sitting, view)
        for seat, plate in ring.plates.items():
            if view.counts[seat] == 1:
                canvas.spot(plate, self.sends(CatchLapse()))
        self._draw_centre(canvas, ring, view)
        self.draw_commentary(canvas, ring)
        self._draw_own_seat(canvas, Region(0, hand.y - 1, canvas.width, 1), view, view.seat)
        flights = self.sitting.effects.flying(canvas.now)
        arriving = [f.card for f in flights if f.target == view.seat and f.card]
        places: dict[Card | None, Region] = {}
        places |= draw_hand(
            canvas, hand, size, view, self._cursor, arriving, partial(self._play, view)
        ).items()
        draw_flights(canvas, ring, self.sitting, lambda card: places.get(card, hand))
        self.draw_footer(canvas)

    def draw_commentary(self, canvas: Canvas, ring: Ring) -> None:
        y, palette = ring.road.bottom - 1, canvas.palette
        if event := self.sitting.effects.headline:
            text = words.commentary(event, self.sitting.seats)
            canvas.centre(ring.road, y, f"  {text}  ", palette.strong + palette.panel)

    def _draw_centre(self, canvas: Canvas, ring: Ring, view: View) -> None:
        effects, setup = self.sitting.effects, self.scene.setup
        if held := holdup(self):
            draw_holdup(canvas, ring.centre, held)
        elif setup and effects.race and canvas.before(effects.race_until):
            # The top card stays in sight, smaller, so that play goes on meanwhile.
            x, y, width, height = canvas.middle(
                min(ring.centre.width + 2, 90), ring.centre.height, ring.centre
            )
            wide, high = ring.pile_size.value
            draw_photo_finish(canvas, Region(x, y, width - wide - 1, height), setup, effects.race)
            top = Region(x + width - wide, y + (height - high) // 2, wide, high)
            draw_top(canvas, top, ring.pile_size, view.top)
        else:
            draw_piles(canvas, ring, self.sitting, view)
            canvas.spot(ring.pile, partial(self._draw_card, view))
            if view.my_turn and not view.playable:
                canvas.border(ring.pile.grow((1, 1, 1, 1)), canvas.palette.title)
                canvas.centre(ring.pile, ring.pile.y - 1, " ▼ ▼ ▼ ", canvas.palette.lit)
                canvas.tag(ring.pile, ring.pile.bottom, _("Draw"), canvas.palette.lit)
            draw_ribbon(canvas, ring, self.sitting)

    def _draw_own_seat(self, canvas: Canvas, bar: Region, view: View, seat: int) -> None:
        palette, me = canvas.palette, self.sitting.seats[seat]
        style = palette.lit if view.my_turn else palette.plate
        canvas.fill(bar, style)
        x = canvas.write(1, bar.y, f"{me.name} ", style)
        x = canvas.write(x, bar.y, f"({len(view.hand)}) ", style)
        end = draw_link(canvas, bar.right - 1, bar.y, me, style) - 1
        badge = self.sitting.effects.badges.get(me.name)
        if view.my_turn and self.scene.bot_moves_at is not None:
            seconds = canvas.seconds_until(self.scene.bot_moves_at)
            end = canvas.right(end, bar.y, f" {seconds} s ", palette.alarm)
        if badge and canvas.before(badge.until):
            x = canvas.write(x, bar.y, f" {badge.text} ", mood_style(palette, badge.mood))
        elif seat in view.called:
            x = canvas.write(x, bar.y, " Gorilla! ", palette.cheer)
        text = self._advice(view)
        if canvas.before(self.scene.jammed_until):
            text, style = _("× Too early! Your hand is stuck."), palette.alarm
        elif canvas.before(self.sitting.refusal.until):
            text, style = self.sitting.refusal.text, palette.alarm
        elif not (view.my_turn or view.may_call or holdup(self)) and (
            alert := table_alert(self.scene)
        ):
            text, style = alert, palette.alarm
        text = f" {text} "
        # A long message takes the place of our name, rather than be cut.
        x = max(min(max(x, (bar.width - columns(text)) // 2), end - columns(text)), 0)
        canvas.write(x, bar.y, text, style, bar.right - x)

    def _advice(self, view: View) -> str:
        if not view.hand or view.need in (Need.SLAPS, Need.NOTHING):
            return ""
        if view.may_call and len(view.hand) == 1:
            return _("One card left: press G to call Gorilla!")
        if not view.my_turn or holdup(self):
            return _("{name}'s turn").format(name=self.sitting.seats[view.turn].name)
        if not view.playable:
            return _("Nothing fits: draw a card!")
        card = in_order(view.hand)[self._cursor]
        if reason := view.why_not(card):
            return _(words.REFUSALS[reason])
        return _("Your turn! Play the {card}?").format(card=words.card_name(card))

    def _aim(self, view: View) -> None:
        """When our turn comes, go to the nearest card that fits: a child needs only Enter."""
        hand = in_order(view.hand)
        self._cursor = max(min(self._cursor, len(hand) - 1), 0)
        if view.playable and view.turns != self._aimed_for:
            self._aimed_for = view.turns
            fitting = (place for place, card in enumerate(hand) if view.why_not(card) is None)
            self._cursor = min(fitting, key=lambda place: abs(place - self._cursor))

    def _move(self, view: View, step: int) -> None:
        self._cursor = (self._cursor + step) % max(len(view.hand), 1)
        self.sitting.forget_refusal()

    def _play(self, view: View, place: int) -> None:
        if place >= len(view.hand) or self._is_repeat():
            return
        self._cursor, card = place, in_order(view.hand)[place]
        if reason := view.why_not(card):
            self.sitting.refuse(reason, self.app.clock())
        else:
            self._send(PlayCard(card, view.turns))

    def _draw_card(self, view: View) -> None:
        if not self._is_repeat():
            self._send(DrawCard(view.turns))

    def _send(self, move: PlayCard | DrawCard) -> None:
        self._moved_at = self.app.director.pressed_at
        self.sitting.forget_refusal()
        self.sitting.do(move)

    def _is_repeat(self) -> bool:
        before, self._tried_at = self._tried_at, self.app.director.pressed_at
        held = self._tried_at - before < AUTO_REPEAT
        return held or self._tried_at - self._moved_at < DOUBLE_PRESS
