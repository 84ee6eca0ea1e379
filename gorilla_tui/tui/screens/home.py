"""The home screen."""

from collections.abc import Collection
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gorilla_tui.text import words
from gorilla_tui.text.language import NP_, _, ngettext
from gorilla_tui.tui.screens.base import Bindings, MainScreen, key
from gorilla_tui.tui.widgets.choice_list import ChoiceList
from gorilla_tui.tui.widgets.home_banner import HomeBanner
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from gorilla_tui.tui.widgets.profile_cards import ProfileCards

# The rows are as tall as lets this many be seen, so that they keep their height as tables come.
CHOICES_IN_VIEW = 7


class HomeScreen(MainScreen):
    """The first screen, which lists the tables on this network and the other ways to play."""

    BINDINGS: ClassVar[Bindings] = [key("enter", "choose", NP_("use the highlighted row", "Go"))]

    def compose(self) -> ComposeResult:
        yield HomeBanner(self.state)
        with Horizontal():
            yield ProfileCards(self.state)
            with Vertical():
                yield Paragraph(id="greeting")
                yield ChoiceList(CHOICES_IN_VIEW)
                yield Paragraph(id="tables")
        yield Paragraph(id="record")
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def enter(self) -> None:
        self.query_one(ChoiceList).start_over()

    def highlighted_actions(self) -> Collection[str]:
        return ["choose"]

    def follow_state(self) -> None:
        player = self.state.player
        self.query_one(ChoiceList).set_choices([*self.control_set.items, *self.control_set.choices])
        greeting, tables, record = self.walk_children(Paragraph)
        greeting.text = _("Hello, {name}!").format(name=player.shown_name)
        if count := len(self.table.scene.listings):
            text = ngettext("{count} table on this Wi-Fi", "{count} tables on this Wi-Fi", count)
            tables.text = text.format(count=count)
        else:
            tables.text = _("No table in sight. Expecting one? Press T.")
        tables.set_class(count > 0, "found")
        record.text = words.record(player.score) if player.score and player.score.games else ""

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("choose")

    @on(events.Click, "#tables")
    async def _ask_the_doctor(self) -> None:
        if not self.table.scene.listings:
            await self.run_action("use('doctor')")

    async def action_choose(self) -> None:
        if chosen := self.query_one(ChoiceList).chosen:
            await self.use(chosen)
