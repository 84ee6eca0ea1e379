"""The options of a whole table. Add a row to `OPTIONS`, and every screen offers and shows it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.state.controls.control import Control, asking, menu, submenu
from gorilla_tui.text import words
from gorilla_tui.text.address import format_address
from gorilla_tui.text.language import N_, _
from net.api.scene import Scene
from net.model.actions import Action, SetLocked, SetMatch, SetTurnTimer
from net.model.table import Phase, Table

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


def _after(value: int, values: tuple[int, ...]) -> int:
    return next((each for each in values if each > value), 0)


OPTIONS = [
    Option(
        "match",
        N_("Match"),
        N_("match: play to 3 wins, to 5, or no match"),
        lambda table: _("{wins} wins").format(wins=table.match.to) if table.match.to else "",
        lambda table: SetMatch(_after(table.match.to, MATCHES)),
        in_game=False,
        edition=1,
    ),
    Option(
        "timer",
        N_("Turn timer"),
        N_("timer: change the turn timer"),
        lambda table: f"{table.turn_timer} s" if table.turn_timer else "",
        lambda table: SetTurnTimer(_after(table.turn_timer, TURN_TIMERS)),
    ),
    Option(
        "lock",
        N_("Locked"),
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
    does, value = option.following(table), option.value(table) or words.on_or_off(False)
    row = Control(option.id, _(option.label), does, key=key, word=option.word, value=value)
    if does == SetMatch(0) and table.match.is_under_way:
        return asking(row, _("Stop the match?"), _("Its wins so far would be lost."))
    return replace(row, off=words.must_update(table, option.edition), stays=True)


def options_on(table: Table | None) -> str:
    """For all to see. It says "Locked", since "Locked: on" looks like a switch."""
    on = {_(option.label): value for option in OPTIONS if table and (value := option.value(table))}
    return " · ".join(
        k if v == words.on_or_off(True) else words.labelled(k, v) for k, v in on.items()
    )


def _address(scene: Scene) -> str:
    address = format_address(scene.addresses[0], scene.port)
    if address.startswith("127."):
        return _("This laptop only: {address}").format(address=address)
    return _("Address, if needed: {address}").format(address=address)
