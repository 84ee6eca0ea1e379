"""What a screen says of Quick and Twins: which is played, what it means, and Quick's clock."""

from typing import NamedTuple

from engine.game import Rules
from engine.rules import QUICK_HAND, SEATS_FOR_TWO_DECKS, cards_for
from engine.view import View
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from net.api.scene import Scene
from net.model.table import Phase, Table

RUNNING_OUT = 6  # cards in the pile: one panther can take as many


class PileClock(NamedTuple):
    text: str
    left: float  # from 1 at the deal to 0
    urgent: bool


def being_played(scene: Scene) -> Rules:
    """Between games, what the next deal would be."""
    if scene.setup and scene.table and scene.table.phase is Phase.PLAYING:
        return scene.setup.rules
    return scene.table.options.rules if scene.table else Rules.CLASSIC


def name_on_the_table(scene: Scene) -> str:
    """Classic goes without saying."""
    rules = scene.setup.rules if scene.setup else Rules.CLASSIC
    return "" if rules is Rules.CLASSIC else _(words.RULES[rules])


def pile_clock(scene: Scene, view: View) -> PileClock | None:
    if scene.setup is None or scene.setup.rules is not Rules.QUICK:
        return None
    if view.reshuffled:
        return PileClock(_("Time's up!"), 0.0, urgent=True)
    seats = len(view.counts)
    full = len(cards_for(seats)) - seats * QUICK_HAND
    # Translators: cards left in the pile. There is room for 14 letters.
    text = ngettext("{count} to go", "{count} to go", view.pile).format(count=view.pile)
    return PileClock(text, min(view.pile / full, 1.0), view.pile <= RUNNING_OUT)


def explanation(table: TableState) -> str:
    """For a newcomer to Twins until its first race, and to Quick until each has had a turn."""
    rules, view = being_played(table.scene), table.scene.view
    is_under_way = view is not None and view.winner is None and view.turns > len(view.counts)
    is_known = rules in table.learnt or (rules is Rules.QUICK and is_under_way)
    return "" if is_known else words.about(rules)


def tip(table: TableState, at: Table) -> str:
    if at.phase is Phase.PLAYING:
        return _about_the_end(table.scene) or explanation(table)
    return explanation(table) or _quick_exists(table, at)


def _about_the_end(scene: Scene) -> str:
    view = scene.view
    if view is None or (clock := pile_clock(scene, view)) is None or not clock.urgent:
        return ""
    if view.reshuffled:
        return _("The pile has run out. The first to have the fewest cards wins!")
    return words.about(Rules.QUICK)


def _quick_exists(table: TableState, at: Table) -> str:
    is_big = len(at.seats) >= SEATS_FOR_TWO_DECKS and at.origin not in table.big_games
    could = at.options.rules is Rules.CLASSIC and not table.scene.solo
    text = _("With so many, a game can be long. Options has a Quick one.")
    return text if is_big and could else ""
