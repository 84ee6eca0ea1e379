"""What a screen says about the Quick and Twins rules: their names, tips, and Quick's clock."""

from typing import NamedTuple

from engine.cards import Card, Colour
from engine.game import Rules
from engine.rules import QUICK_HAND, SEATS_FOR_TWO_DECKS, cards_for
from engine.view import View
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from net.api.scene import Scene
from net.model.table import Phase, Table

# With this many cards or fewer, the draw pile is nearly empty: one panther can take six.
RUNNING_OUT = 6


class PileClock(NamedTuple):
    """The draw pile shown as a countdown, since a Quick game ends when the pile runs out."""

    text: str
    left: float  # The fraction of the pile that remains, from 1 at the deal down to 0.
    urgent: bool


def current_rules(scene: Scene) -> Rules:
    """Return the rules of the running game, or between games, those of the next deal."""
    if scene.setup and scene.table and scene.table.phase is Phase.PLAYING:
        return scene.setup.rules
    return scene.table.options.rules if scene.table else Rules.CLASSIC


def name_on_the_table(scene: Scene) -> str:
    """Return the name of the rules to show during a game, or "" for Classic, the default."""
    return words.variant_name(scene.setup.rules) if scene.setup else ""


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


def rules_explanation(state: TableState) -> str:
    """Explain Quick or Twins to a player who is new to those rules, or else return "".

    Twins is explained until its first race, and Quick until every player has had a turn.
    """
    rules, view = current_rules(state.scene), state.scene.view
    is_under_way = view is not None and view.winner is None and view.turns > len(view.counts)
    is_known = rules in state.known_rules or (rules is Rules.QUICK and is_under_way)
    return "" if is_known else words.about(rules)


def tip(state: TableState, table: Table) -> str:
    """Return a tip about the rules, to show when there is no other notice."""
    if table.phase is Phase.PLAYING:
        return _quick_ending_tip(state.scene) or rules_explanation(state)
    return rules_explanation(state) or _suggest_quick(state, table)


def _quick_ending_tip(scene: Scene) -> str:
    view = scene.view
    if view is None or (clock := pile_clock(scene, view)) is None or not clock.urgent:
        return ""
    if view.reshuffled:
        return _("The pile has run out. The first to have the fewest cards wins!")
    return words.about(Rules.QUICK)


def _suggest_quick(state: TableState, table: Table) -> str:
    """Suggest the Quick rules at a big table, until a big game has been dealt there."""
    is_big = len(table.seats) >= SEATS_FOR_TWO_DECKS and table.origin not in state.big_tables_seen
    is_classic_with_others = table.options.rules is Rules.CLASSIC and not state.scene.solo
    text = _("With so many, a game can be long. Options has a Quick one.")
    return text if is_big and is_classic_with_others else ""


def possible_twins(scene: Scene, view: View) -> list[Card]:
    """Return the top card and then its animal in each colour, if the next card could make twins."""
    if not (scene.setup and scene.setup.rules is Rules.TWINS and view.top and view.top.is_plain):
        return []
    return [view.top, *(Card(colour, view.top.figure) for colour in Colour)]
