"""The first screen: the tables on this network, and every other way to play."""

import time
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size, card_picture, logo_picture
from gorilla_tui.screens.doctor import Doctor
from gorilla_tui.screens.menu import Choice, Menu, draw_choices, draw_scroll_arrows
from gorilla_tui.screens.practice import Practice
from gorilla_tui.screens.prompt import AddressPrompt, TablePrompt
from gorilla_tui.screens.replays import Replays
from gorilla_tui.screens.rules import Rules
from gorilla_tui.screens.screen import Screen
from gorilla_tui.screens.settings import SettingsMenu
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from gorilla_tui.widgets.canvas import MIN_WIDTH, Canvas, sprite
from gorilla_tui.widgets.keys import DOWN, UP, Key
from net.api.intents import Discard, PlaySolo, Resume, Sit
from net.api.scene import Listing, Unfinished
from net.model.table import Phase, Score

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp

MASCOTS = ("red tiger", "green crocodile", "blue elephant", "yellow parrot")
RECENT = 48 * 3600  # seconds for which Enter goes on with a game, sooner than open a new table


class Forgetting(Menu):
    def __init__(self, app: "GorillaApp", game: str, label: str) -> None:
        super().__init__(app)
        self._game, self._label = game, label

    def title(self) -> str:
        return _("Forget this game for good?")

    def text(self) -> str:
        return self._label

    def choices(self) -> list[Choice]:
        return [
            Choice(_("Keep it"), self.close, "n"),
            Choice(_("Forget game"), self.closing(self.sends(Discard(self._game))), "y"),
        ]


class Home(Screen):
    # Rows come and go with the network, so the cursor follows its row's id, not its place.
    _chosen: str | None = None

    def keys(self) -> list[Key]:
        rows = self._rows()
        chosen = list(rows)[self._cursor(rows)]
        keys = [
            Key(UP, partial(self._move, -1)),
            Key(DOWN, partial(self._move, 1)),
            Key("enter", rows[chosen].command, _("Go"), lit=True),
            *(Key(row.key, row.command) for row in rows.values() if row.key),
        ]
        listed = [listing.id for listing in self.scene.listings]
        watch = Sit(table_id=chosen if chosen in listed else None, spectate=True)
        keys += [
            Key("w", self.sends(watch), _("Watch")),
            Key("n", self.opens(TablePrompt), _("New table")),
            Key("a", self.opens(AddressPrompt), _("Address")),
            Key("d", self.opens(Doctor), _("Doctor")),
            Key("h", self.opens(Rules), _("Rules")),
            Key("r", self.opens(Replays), _("Replays")),
            Key("o", self.opens(SettingsMenu), _("Settings")),
        ]
        if games := [game.game for game in self.scene.unfinished]:
            game = chosen if chosen in games else games[0]
            forget = partial(Forgetting, game=game, label=rows[game].label)
            keys.append(Key("x", self.opens(forget), _("Forget game")))
        return [*keys, Key("q", self.app.exit, _("Quit"))]

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        roomy = canvas.width >= 102 and canvas.height >= 36
        page = canvas.middle(MIN_WIDTH, 35) if roomy else canvas.page
        logo = sprite(logo_picture, canvas.look)
        canvas.blit(page.x + (page.width - logo.width) // 2, page.y, logo)
        box = Region(page.x + 12, page.y + 9, page.width - 24, 12)
        size = Size.MEDIUM if roomy else Size.SMALL
        for n, name in enumerate(MASCOTS):
            if roomy:
                x, y = canvas.width // 2 + (n - 2) * (size.width + 1), box.bottom + 1
            else:
                x = box.x - size.width - 1 if n < 2 else box.right + 1
                y = box.y + n % 2 * size.height
            canvas.blit(x, y, sprite(card_picture, Card.named(name), size, canvas.look))
        canvas.panel(box, palette.panel)
        greeting = _("Hello, {name}!").format(name=self.app.player.name or _("TV"))
        canvas.centre(box, box.y + 1, greeting, palette.title)
        rows = self._rows()
        area = Region(box.x + 2, box.y + 3, box.width - 4, 6)
        draw_choices(canvas, area, list(rows.values()), self._cursor(rows))
        if len(rows) > area.height:
            draw_scroll_arrows(canvas, area, partial(self._move, -3), partial(self._move, 3))
        if count := len(self.scene.listings):
            text = ngettext("{count} table on this Wi-Fi", "{count} tables on this Wi-Fi", count)
            canvas.centre(box, box.bottom - 2, text.format(count=count), palette.good)
        else:
            text = _("No table in sight. Expecting one? Press D.")
            hint = canvas.centre(box, box.bottom - 2, text, palette.faint)
            canvas.spot(hint, self.opens(Doctor))
        if (score := self.app.player.score) and score.games:
            canvas.centre(box, box.bottom, _record(score), palette.faint)
        self.draw_footer(canvas, 2)

    def _rows(self) -> dict[str, Choice]:
        rows = {listing.id: self._listing(listing) for listing in self.scene.listings}
        for game in self.scene.unfinished:
            if not game.solo and time.time() - game.saved_at < RECENT:
                rows[game.game] = self._unfinished(game)
        if not any(listing.name is None for listing in self.scene.listings):
            rows["open"] = Choice(_("Open a table"), self.sends(Sit()))
        rows |= {game.game: self._unfinished(game) for game in self.scene.unfinished}
        rows["solo"] = Choice(_("Play against bots"), self.sends(PlaySolo()), "s")
        rows["practice"] = Choice(_("Learn to play"), self.opens(Practice), "p")
        return rows

    def _listing(self, listing: Listing) -> Choice:
        seats = ngettext("{count} seat", "{count} seats", listing.seats).format(count=listing.seats)
        state = _("playing") if listing.phase is Phase.PLAYING else _("open")
        name = listing.name or _("{name}'s table").format(name=listing.host)
        value = " · ".join((seats, _("locked") if listing.locked else state))
        return Choice(name, self.sends(Sit(table_id=listing.id)), value=value)

    def _unfinished(self, game: Unfinished) -> Choice:
        others = ", ".join(name for name in game.players if name != game.name)
        when = words.date(game.saved_at)
        label = _("Go on with {names}").format(names=others)
        return Choice(label, self.sends(Resume(game.game)), value=when)

    def _cursor(self, rows: dict[str, Choice]) -> int:
        return list(rows).index(self._chosen) if self._chosen in rows else 0

    def _move(self, step: int) -> None:
        rows = self._rows()
        self._chosen = list(rows)[(self._cursor(rows) + step) % len(rows)]


def _record(score: Score) -> str:
    parts = [
        ngettext("{count} game", "{count} games", score.games).format(count=score.games),
        ngettext("{count} win", "{count} wins", score.wins).format(count=score.wins),
    ]
    if score.fastest_ms is not None:
        parts.append(_("fastest slap {ms} ms").format(ms=round(score.fastest_ms)))
    return " · ".join(parts)
