"""The first screen: the tables on this network, and every other way to play."""

from collections.abc import Collection
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.home import Offer, offers
from gorilla_tui.state.ladder import TOP, game_at, level_name, opponents
from gorilla_tui.text import words
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.tui.screens.base import MUTE_KEY, Bindings, GameScreen, key
from gorilla_tui.tui.screens.menu import MENU_KEYS, Menu, row
from gorilla_tui.tui.widgets.choice_list import Choice, ChoiceList
from gorilla_tui.tui.widgets.emblems import Logo, Mascots
from gorilla_tui.tui.widgets.household import Household
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from net.api.intents import Discard, Sit


class Home(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        key("enter", "choose", N_("Go")),
        key("w", "watch", N_("Watch")),
        key("n", "open('TablePrompt')", N_("New table")),
        key("a", "open('AddressPrompt')", N_("Address")),
        key("d", "open('Doctor')", N_("Doctor")),
        key("h", "open('Rules')", N_("Rules")),
        key("r", "open('Replays')", N_("Replays")),
        key("o", "open('SettingsMenu')", N_("Settings")),
        key("x", "forget", N_("Forget game")),
        key("q", "app.quit", N_("Quit")),
        MUTE_KEY,
        key("c", "next_person", N_("Change player"), show=False),
        key("f", "face", N_("My animal"), show=False),
        key("l", "open('Levels')", N_("Pick a level"), show=False),
        key("s", "solo", N_("Play against bots"), show=False),
        key("p", "practise", N_("Learn to play"), show=False),
    ]

    def compose(self) -> ComposeResult:
        yield Logo(self.state)
        with Horizontal():
            yield Household(self.state)
            with Vertical():
                yield Paragraph(id="greeting")
                yield ChoiceList(grows=True)
                yield Paragraph(id="tables")
            yield Mascots(self.state, 1)
        yield Paragraph(id="record")
        yield KeyBar(self.state, rows=2)

    @property
    def _offers(self) -> dict[str, Offer]:
        return offers(self.table.scene, self.state.invitation.unfinished)

    def enter(self) -> None:
        self.query_one(ChoiceList).start_over()

    def lit(self) -> Collection[str]:
        return ["choose"]

    def follow_state(self) -> None:
        scene, player = self.table.scene, self.state.player
        choices = [Choice(_taking(id), o.label, o.note) for id, o in self._offers.items()]
        choices.append(Choice("solo", _("Play against bots"), level_name(player.person.level), "s"))
        choices.append(Choice("open('Levels')", _("Pick a level"), key="l"))
        choices.append(Choice("practise", _("Learn to play"), key="p"))
        self.query_one(ChoiceList).offer(choices)
        greeting, tables, record = self.walk_children(Paragraph)
        greeting.text = _("Hello, {name}!").format(name=player.shown_name)
        if count := len(scene.listings):
            text = ngettext("{count} table on this Wi-Fi", "{count} tables on this Wi-Fi", count)
            tables.text = text.format(count=count)
        else:
            tables.text = _("No table in sight. Expecting one? Press D.")
        tables.set_class(count > 0, "found")
        record.text = words.record(player.score) if player.score and player.score.games else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "forget" or bool(self.table.scene.unfinished)

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("choose")

    @on(events.Click, "#tables")
    async def _ask_the_doctor(self) -> None:
        if not self.table.scene.listings:
            await self.run_action("open('Doctor')")

    async def action_choose(self) -> None:
        if choice := self.query_one(ChoiceList).chosen:
            await self.run_action(choice.action)

    def action_take(self, id: str) -> None:
        if offer := self._offers.get(id):
            self.state.take(offer)

    def action_solo(self) -> None:
        self.send(game_at(self.state.player.person.level))

    def action_face(self) -> None:
        self.state.change_face()

    async def action_next_person(self) -> None:
        if others := self.state.player.others:
            self.state.player.become(others[0].name)
        else:
            await self.open("NewcomerPrompt")

    def action_practise(self) -> None:
        self.state.start_practice()

    def action_watch(self) -> None:
        tables = [listing.id for listing in self.table.scene.listings]
        self.send(Sit(table_id=self._highlighted(tables), spectate=True))

    async def action_forget(self) -> None:
        games = [game.game for game in self.table.scene.unfinished]
        game = self._highlighted(games) or games[0]
        await self.open(Forgetting(self.state, game, self._offers[game].label))

    def _highlighted(self, ids: list[str]) -> str | None:
        choice = self.query_one(ChoiceList).chosen
        return next((id for id in ids if choice and choice.action == _taking(id)), None)


def _taking(id: str) -> str:
    return f"take({id!r})"


class Levels(Menu):
    HEADING = N_("Pick a level")
    BINDINGS: ClassVar[Bindings] = [
        *(row(str(level), f"play({level})", "") for level in range(1, TOP + 1)),
        *MENU_KEYS,
    ]

    def choices(self) -> list[Choice]:
        reached = self.state.player.person.level
        return [
            Choice(f"play({level})", opponents(level), "★" * (level < reached), str(level))
            for level in range(1, TOP + 1)
        ]

    def action_play(self, level: int) -> None:
        self.send(game_at(level))


class Forgetting(Menu):
    HEADING = N_("Forget this game for good?")
    BINDINGS: ClassVar[Bindings] = [
        row("n", "close", N_("Keep it")),
        row("y", "forget", N_("Forget game")),
        *MENU_KEYS,
    ]

    def __init__(self, state: AppState, game: str, label: str) -> None:
        super().__init__(state)
        self._game, self._label = game, label

    def text(self) -> str:
        return self._label

    def action_forget(self) -> None:
        self.send(Discard(self._game))
