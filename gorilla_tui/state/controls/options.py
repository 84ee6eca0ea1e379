"""The options of a whole table. Add a row to `OPTIONS`, and every screen offers and shows it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from engine.game import Rules
from gorilla_tui.state.controls.control import Control, asking, menu, submenu
from gorilla_tui.state.ways_to_play import being_played
from gorilla_tui.text import units, words
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import N_, NP_, _, ngettext
from net.api.scene import Scene
from net.model.actions import Action, SetLocked, SetMatch, SetRules, SetTurnTimer
from net.model.table import WITH_MATCHES, WITH_RULES, Phase, Table

MATCHES = (3, 5)
TURN_TIMERS = (10, 20, 30, 60)


class Option(NamedTuple):
    id: str
    label: str
    word: str
    value: Callable[[Table], str]  # empty while it is off
    following: Callable[[Table], Action]  # asks for its next value
    in_game: bool = True  # it may change while a game runs
    alone: bool = True  # it means something in a game against bots
    edition: int = 0  # the least `Table.edition` that a host needs for it
    while_off: str = NP_("a switch", "off")
    about: Callable[[Table], str] = lambda table: ""


def _after(value: int, values: tuple[int, ...]) -> int:
    return next((each for each in values if each > value), 0)


def _wins(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=count)


def rules_after(rules: Rules) -> Rules:
    order = list(Rules)
    return order[(order.index(rules) + 1) % len(order)]


GAME = Option(
    "game",
    NP_("the way to play", "Game"),
    N_("game: change to Quick, Twins or Classic"),
    lambda table: "" if table.rules is Rules.CLASSIC else _(words.RULES[table.rules]),
    lambda table: SetRules(rules_after(table.rules)),
    in_game=False,
    edition=WITH_RULES,
    while_off=words.RULES[Rules.CLASSIC],
    about=lambda table: _(words.ABOUT[table.rules]),
)
OPTIONS = [
    GAME,
    Option(
        "match",
        NP_("several games, for one champion", "Match"),
        N_("match: play to 3 wins, to 5, or no match"),
        lambda table: _wins(table.match.to) if table.match.to else "",
        lambda table: SetMatch(_after(table.match.to, MATCHES)),
        in_game=False,
        edition=WITH_MATCHES,
    ),
    Option(
        "timer",
        N_("Turn timer"),
        N_("timer: change the turn timer"),
        lambda table: units.seconds(table.turn_timer) if table.turn_timer else "",
        lambda table: SetTurnTimer(_after(table.turn_timer, TURN_TIMERS)),
    ),
    Option(
        "lock",
        NP_("an option of the table", "Locked"),
        N_("lock: lock the table, or unlock it"),
        lambda table: words.on_or_off(True) if table.locked else "",
        lambda table: SetLocked(not table.locked),
        alone=False,
    ),
]


def options(scene: Scene, table: Table, with_address: bool) -> Control:
    playing = table.phase is Phase.PLAYING
    offered = (o for o in OPTIONS if (o.in_game or not playing) and (o.alone or not scene.solo))
    rows = (_row(option, table, str(number)) for number, option in enumerate(offered, 1))
    text = _address(scene) if with_address and scene.addresses and not scene.solo else ""
    return submenu("options", menu(_("Options"), *rows, text=text), "o")


def _row(option: Option, table: Table, key: str) -> Control:
    does, value = option.following(table), option.value(table) or _(option.while_off)
    row = Control(option.id, _(option.label), does, key=key, word=option.word, value=value)
    if does == SetMatch(0) and table.match.is_under_way:
        return asking(row, _("Stop the match?"), _("Its wins so far would be lost."))
    off = words.must_update(table, option.edition)
    return replace(row, off=off, stays=True, about=option.about(table))


def options_on(scene: Scene) -> str:
    """For all to see. It says "Locked", since "Locked: on" looks like a switch."""
    table = scene.table and replace(scene.table, rules=being_played(scene))
    on = {_(option.label): value for option in OPTIONS if table and (value := option.value(table))}
    return " · ".join(
        k if v == words.on_or_off(True) else words.labelled(k, v) for k, v in on.items()
    )


def _address(scene: Scene) -> str:
    address = format_address(scene.addresses[0], scene.port)
    if address.startswith("127."):
        return _("This laptop only: {address}").format(address=address)
    return _("Address, if needed: {address}").format(address=address)
