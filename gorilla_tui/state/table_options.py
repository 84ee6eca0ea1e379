"""How each option of a table is offered, shown and announced. Every screen follows `OPTION_ROWS`.

The options themselves are the fields of `TableOptions`, in `net/model/options.py`.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.game import Rules
from gorilla_tui.text import units, words
from gorilla_tui.text.language import N_, NP_, _, ngettext
from net.api.scene import OptionChanged
from net.model.options import OptionValue, TableOptions


class OptionRow(NamedTuple):
    """One row of the Options menu. Each of its functions is given a value of the option."""

    id: str  # The id of the row's control.
    field: str  # The name of the option in `TableOptions`.
    label: str
    plain_help: str  # What to type in the plain mode, a colon, and what that does.
    values: Sequence[OptionValue]  # A press goes to the next. The first is the option's default.
    shown: Callable[[Any], str]  # The words for a value, as the menu shows them.
    # The sentence that tells everyone of a new value. `{name}` stands for who chose the value.
    announced: Callable[[Any], str]
    about: Callable[[Any], str] = lambda value: ""  # A sentence that explains a value.
    shown_against_bots: bool = True  # Whether the option means anything in a game against bots.

    def value_in(self, options: TableOptions) -> OptionValue:
        value: OptionValue = getattr(options, self.field)
        return value

    def after(self, value: Any) -> Any:
        """The value that a press asks for. The last value, and any unlisted one, give the first."""
        return dict(zip(self.values, self.values[1:], strict=False)).get(value, self.values[0])


def _match_shown(wins: int) -> str:
    if not wins:
        return words.on_or_off(False)
    return ngettext("{count} win", "{count} wins", wins).format(count=wins)


def _match_announced(wins: int) -> str:
    if not wins:
        return _("{name} stops the match.")
    line = _("{name} chooses a match: the first to {amount} wins is the champion.")
    return line.format(name="{name}", amount=wins)


def _timer_announced(seconds: int) -> str:
    if not seconds:
        return _("{name} turns the turn timer off.")
    return _("{name} sets the turn timer to {amount} s.").format(name="{name}", amount=seconds)


def _rules_announced(rules: Rules) -> str:
    return _("{name} changes the game to {game}.").format(name="{name}", game=_(words.RULES[rules]))


RULES_ROW = OptionRow(
    id="game",
    field="rules",
    label=NP_("the way to play", "Game"),
    plain_help=N_("game: change to Quick, Twins or Classic"),
    values=list(Rules),
    shown=lambda rules: _(words.RULES[rules]),
    announced=_rules_announced,
    about=lambda rules: _(words.ABOUT[rules]),
)

OPTION_ROWS = [
    RULES_ROW,
    OptionRow(
        id="match",
        field="match_wins",
        label=NP_("several games, for one champion", "Match"),
        plain_help=N_("match: play to 3 wins, to 5, or no match"),
        values=(0, 3, 5),
        shown=_match_shown,
        announced=_match_announced,
    ),
    OptionRow(
        id="timer",
        field="turn_timer",
        label=N_("Turn timer"),
        plain_help=N_("timer: change the turn timer"),
        values=(0, 10, 20, 30, 60),
        shown=lambda seconds: units.seconds(seconds) if seconds else words.on_or_off(False),
        announced=_timer_announced,
    ),
    OptionRow(
        id="lock",
        field="locked",
        label=NP_("an option of the table", "Locked"),
        plain_help=N_("lock: lock the table, or unlock it"),
        values=(False, True),
        shown=words.on_or_off,
        announced=lambda on: _("{name} locks the table.") if on else _("{name} unlocks the table."),
        shown_against_bots=False,
    ),
]


def who_changed(change: OptionChanged) -> str:
    row = next(row for row in OPTION_ROWS if row.field == change.option)
    return row.announced(row.value_in(change.options)).format(name=change.by)
