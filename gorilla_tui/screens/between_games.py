"""What the lobby and the result have in common: the next deal, and its countdown."""

from math import inf

from textual.geometry import Region

from gorilla_tui.screens.holdup import table_alert
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.table_menus import seat_key
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.keys import DOUBLE_PRESS, Key, draw_button
from net.model.actions import CancelDeal, Deal


class BetweenGames(Screen):
    _dealt_at = -inf

    def deal(self) -> None:
        self._dealt_at = self.app.clock()
        self.sitting.do(Deal())

    def main_key(self, label: str) -> Key:
        """Enter never cancels: two people often press it together."""
        if not self.sitting.seated:
            return seat_key(self)
        if self.scene.deal_at is None:
            return Key("enter", self.deal, label, lit=True)
        return Key("escape x", self.sends(CancelDeal()), _("Wait!"), lit=True)

    def draw_next_deal(self, canvas: Canvas, area: Region, key: Key) -> None:
        """Four rows: a line of news, then the button."""
        palette, refusal = canvas.palette, self.sitting.refusal
        badges = self.sitting.effects.badges.items()
        said = [f"{name}  {badge.text}" for name, badge in badges if canvas.before(badge.until)]
        if canvas.before(refusal.until):
            canvas.tag(area, area.y, refusal.text, palette.alarm)
        elif self.scene.deal_at is not None:
            seconds = max(canvas.seconds_until(self.scene.deal_at), 1)
            text = _("Dealing in {seconds}").format(seconds=seconds)
            dots = "● " * min(seconds, 5)
            canvas.centre(area, area.y, f" {dots} {text}  {dots}", palette.cheer)
        elif said:
            canvas.tag(area, area.y, "   ".join(said), palette.magic)
        elif alert := table_alert(self.scene):
            canvas.centre(area, area.y, alert, palette.bad)
        if canvas.before(self._dealt_at + DOUBLE_PRESS):
            key = key._replace(command=lambda: None)  # a double click must not cancel its own deal
        draw_button(canvas, area, area.y + 1, key)
