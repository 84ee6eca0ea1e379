"""The rules screen."""

from collections.abc import Collection
from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.text.language import N_
from gorilla_tui.text.rules import PAGES
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.rule_page import RulePageView


class RulesScreen(GameScreen):
    """The screen that explains the rules, one page at a time."""

    BINDINGS: ClassVar[Bindings] = [
        key("left,scroll_up", "turn(-1)", N_("Previous")),
        key("right,enter,scroll_down", "turn(1)", N_("Next")),
        key("escape,q,h", "close", N_("Back")),
    ]

    def compose(self) -> ComposeResult:
        yield RulePageView(self.state)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def enter(self) -> None:
        self.query_one(RulePageView).number = 0

    def highlighted_actions(self) -> Collection[str]:
        return ["turn(1)"]

    def action_turn(self, step: int) -> None:
        page = self.query_one(RulePageView)
        page.number = (page.number + step) % len(PAGES)
