"""Parses the command line. Scripts rely on these commands and flags, so never remove any."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from engine.bots import Level
from engine.game import Rules
from engine.rules import MAX_SEATS, MIN_SEATS
from gorilla_tui.commands.output import complain, say
from gorilla_tui.text.address import parse_address, parse_ipv4
from gorilla_tui.text.language import languages
from net.model.fields import Endpoint
from net.model.names import clean

Number = TypeVar("Number", int, float)


class _ArgumentParser(argparse.ArgumentParser):
    """An argument parser with one-line errors and examples, which copes with a closed output."""

    def __init__(self, examples: dict[str, str], **options: Any) -> None:
        # Abbreviated flags are refused, because adding a flag could make them ambiguous.
        super().__init__(allow_abbrev=False, **options)
        self._examples = examples

    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)", self.prog)
        self.exit(2)

    def print_help(self, file: object = None) -> None:
        # The examples are not an epilog, since argparse would join an epilog's lines.
        examples = (f"  {does}:\n    gorilla-tui {line}" for does, line in self._examples.items())
        say("\n".join((self.format_help(), "examples:", *examples)))


class _PrintVersion(argparse.Action):
    """The argparse action of `--version`, which looks up the version only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # This module is slow to import.

        say(f"gorilla-tui {version('gorilla-tui')}")
        parser.exit()


def _number(kind: type[Number], low: int, high: int | None = None) -> Callable[[str], Number]:
    """Return an argparse type that accepts a number from `low` to `high`."""

    def parse(text: str) -> Number:
        try:
            if low <= (value := kind(text)) <= (10**9 if high is None else high):
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise argparse.ArgumentTypeError(f"{text!r} is not {noun} {bounds}")

    return parse


def _name(text: str) -> str:
    if name := clean(text):
        return name
    raise argparse.ArgumentTypeError(f"{text!r} has no letter or digit that can be shown")


def _address(text: str) -> Endpoint:
    try:
        return parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _interface(text: str) -> str | None:
    try:
        return None if (address := parse_ipv4(text)).is_unspecified else str(address)
    except ValueError:
        problem = f"{text!r} is not an IPv4 address, such as 192.168.1.20"
        raise argparse.ArgumentTypeError(problem) from None


_FLAGS: dict[str, dict[str, Any]] = {
    "--name": {"type": _name, "help": "your name at the table"},
    "--lang": {"type": str.lower, "choices": languages(), "help": "default: the system's"},
    "--spectate": {"action": "store_true", "help": "watch, without a seat"},
    "--solo": {"action": "store_true", "help": "play against bots; needs no network"},
    "--plain": {"action": "store_true", "help": "play in plain lines, as for a screen reader"},
    "--phones": {"action": "store_true", "help": "let phones join, from the start"},
    "--table": {"type": _name, "metavar": "NAME", "help": "join this table, or open it"},
    "--join": {"type": _address, "metavar": "HOST[:PORT]", "help": "the table at this address"},
    "--port": {"type": _number(int, 0, 65535), "help": "listen on this TCP port"},
    "--interface": {"type": _interface, "metavar": "ADDRESS", "help": "use only this address"},
    "--json": {"action": "store_true", "help": "print one JSON object a line"},
    "--start-at": {
        "type": _number(int, 1, MAX_SEATS),
        "metavar": "PEERS",
        "help": "as host, deal once so many are seated (default: 3)",
    },
    "--games": {"type": _number(int, 1), "metavar": "N", "help": "how many games (default: 1)"},
    "--pace": {
        "type": _number(float, 0, 3600),
        "metavar": "SECONDS",
        "help": "wait before each move (default: 1)",
    },
    "--reaction": {
        "type": _number(float, 0, 3_600_000),
        "metavar": "MS",
        "help": "slap this long after the reveal (default: varies, like a person)",
    },
    "--rules": {
        "choices": [each.value for each in Rules],
        "help": "the way to play (default: classic)",
    },
    "--seats": {"type": _number(int, MIN_SEATS, MAX_SEATS), "metavar": "N", "help": "default: 4"},
    "--bots": {
        "choices": [each.value for each in Level],
        "help": "how well the bots play (default: normal)",
    },
    "--seed": {"type": int, "metavar": "N", "help": "the same seed plays the same games"},
}
_DEFAULTS = {"start_at": 3, "games": 1, "pace": 1.0, "seats": 4, "bots": Level.NORMAL.value}
_NETWORK_FLAGS = "--table --join --port --interface"
_PLAY_FLAGS = f"--name --lang --spectate --solo --plain --phones {_NETWORK_FLAGS}"
_COMMANDS = {
    "bot": (
        "a whole peer with no screen",
        "--name --start-at --games --pace --reaction --rules --spectate --phones --json "
        + _NETWORK_FLAGS,
    ),
    "demo": (
        "play or watch with bot peers on this machine",
        "--spectate --plain --phones --name --lang",
    ),
    "list": ("the tables on this network", "--json --interface"),
    "simulate": (
        "games between bots, with no network or waits",
        "--games --seats --bots --rules --seed --json",
    ),
    "replay": ("print a finished game, with all hands open", "--json"),
    "doctor": ("why can't we see each other?", "--join --json --lang --interface"),
}
# For each command, what its examples do and the words that follow `gorilla-tui` in each of them.
# None stands for playing, which takes no command.
_EXAMPLES: dict[str | None, dict[str, str]] = {
    None: {
        "Play, and let phones and tablets join": "--name Ana --phones",
        "Join a table by its address, as over a VPN": "--join 192.168.1.20",
    },
    "bot": {"Seat a bot at the table called Office": "bot --name Robo --table Office"},
    "demo": {"Watch bots play, with no network": "demo --spectate"},
    "list": {"List the tables, for a script to read": "list --json"},
    "simulate": {"Have five bots play 100 games": "simulate --games 100 --seats 5"},
    "replay": {"Print the last finished game": "replay"},
    "doctor": {"Find out why a table does not answer": "doctor --join 192.168.1.20"},
}
_CONFLICTS = [
    *(("solo", flag) for flag in ("spectate", "table", "join", "phones")),
    ("table", "join"),
]


def parse(words: Sequence[str] | None = None) -> argparse.Namespace:
    parser = _ArgumentParser(
        prog="gorilla-tui",
        examples={does: line for each in _EXAMPLES.values() for does, line in each.items()},
        description="The card game Gorilla, across laptops on one Wi-Fi. With no command: play.",
    )
    parser.add_argument(
        "--version", action=_PrintVersion, nargs=0, help="show the version and exit"
    )
    for flag in _PLAY_FLAGS.split():
        parser.add_argument(flag, **_FLAGS[flag])
    commands = parser.add_subparsers(dest="command", title="commands", metavar="[COMMAND]")
    for name, (purpose, flags) in _COMMANDS.items():
        # With its defaults suppressed, a command does not overwrite a flag that was given before
        # the command's name. So a flag works on either side of the name.
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            examples=_EXAMPLES[name],
            argument_default=argparse.SUPPRESS,
        )
        for flag in flags.split():
            command.add_argument(flag, **_FLAGS[flag])
        if name == "replay":
            command.add_argument(
                "file", nargs="?", default=None, metavar="FILE", help="default: the last game"
            )
    parser.set_defaults(json=False, reaction=None, rules=None, seed=None, **_DEFAULTS)
    arguments = parser.parse_args(words)
    for one, other in _CONFLICTS:
        if getattr(arguments, one) and getattr(arguments, other):
            parser.error(f"--{one} and --{other} cannot be used together")
    return arguments
