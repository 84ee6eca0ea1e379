"""The options of a whole table. `gorilla_tui/state/table_options.py` words them for screens."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.game import Rules
from net.model.fields import MAX_COUNT, Count, Id

MAX_MATCH_WINS = 9
MAX_TURN_TIMER = 600

MatchWins = Annotated[int, Meta(ge=0, le=MAX_MATCH_WINS)]
OptionValue = bool | int | str


class TableOptions(Struct, frozen=True, kw_only=True):
    """What any seated player may choose for everyone. The message `SetOption` sets one field."""

    rules: Rules = Rules.CLASSIC
    match_wins: MatchWins = 0  # The wins that make a champion. With 0, there is no match.
    # The seconds that a turn may last before a bot moves. With 0, there is no limit.
    turn_timer: Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)] = 0
    locked: bool = False

    # The host keeps these last two fields, and no player can set them.
    revision: Count = 0  # This counts the changes. Of two copies, the higher revision wins.
    rules_while_hosted_by: Id | None = None  # Under any other host, the rules go back to Classic.


# These options may change while a game runs. The others may change only between games.
CHANGEABLE_IN_A_GAME = {"turn_timer", "locked"}

_KEPT_BY_THE_HOST = {"revision", "rules_while_hosted_by"}


def with_value(options: TableOptions, name: str, value: OptionValue) -> TableOptions:
    """The options with one value set. Raises ValueError for an unknown name or a bad value."""
    fields = asdict(options)
    if name not in fields or name in _KEPT_BY_THE_HOST:
        raise ValueError(f"no option is called {name}")
    try:
        return msgspec.convert(fields | {name: value}, TableOptions)
    except msgspec.ValidationError as error:
        raise ValueError(error) from None


def revised(options: TableOptions) -> TableOptions:
    return replace(options, revision=min(options.revision + 1, MAX_COUNT))
