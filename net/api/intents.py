"""What a screen, or a bot in its place, tells its own laptop to do."""

from msgspec import Struct

from engine.bots import Level
from engine.game import Rules
from net.model.actions import Action
from net.model.names import clean
from net.model.restoring import SavedTable


class SetProfile(Struct, frozen=True):
    """Who sits down from now on."""

    name: str
    child: bool = False
    face: str = ""

    def cleaned(self) -> "SetProfile":
        return SetProfile(clean(self.name) or "?", self.child, self.face)


class Sit(Struct, frozen=True, kw_only=True):
    """Go to a table.

    By `address` (a host name or number, and a port), or by the `table_id` of a listing.
    With neither: join the table called `name` (None is the unnamed table), or open it.
    A spectator opens nothing and waits; with no name, for whichever table is the only one,
    unless `unnamed_only`. A phone can go only to its laptop's table, so only `spectate` counts.

    With `back_to`, that table comes first if it answers, and is restored in place of opening one.
    """

    name: str | None = None
    table_id: str | None = None
    address: tuple[str, int] | None = None
    spectate: bool = False
    unnamed_only: bool = False
    back_to: SavedTable | None = None


class PlaySolo(Struct, frozen=True):
    """Open a table that no other laptop sees, and deal against bots at once."""

    bots: tuple[Level, ...] = ()  # with none, two make up the three
    rules: Rules = Rules.CLASSIC


class Resume(Struct, frozen=True):
    """Go back to an unfinished game.

    With nobody there to choose, `otherwise` is where to go if the game cannot be opened, or if
    none of its players answers while that table does.
    """

    game: str
    otherwise: Sit | None = None


class Discard(Struct, frozen=True):
    """Stop offering an unfinished game."""

    game: str


class DiscardTable(Struct, frozen=True):
    """Stop offering a saved table."""

    table_id: str


class Leave(Struct, frozen=True):
    """Go home. A running game stays on offer there."""


class GoOnWithout(Struct, frozen=True):
    """Take the way out that `Waiting.way_out` offers."""


class JoinThem(Struct, frozen=True):
    """Leave this table for the one that `Scene.elsewhere` names. Nobody else is moved."""


class Painted(Struct, frozen=True):
    """The gorilla of this race reached the terminal at this time."""

    race: str
    at: float


class SlapKey(Struct, frozen=True):
    """The slap key went down at this time, whether or not a gorilla is showing."""

    at: float


class SetAway(Struct, frozen=True):
    """The phone sleeps, or is back. Its peer stays at the table."""

    on: bool


class PhoneLatency(Struct, frozen=True):
    """The latest round trip between a phone and this laptop, and when the phone was last heard."""

    round_trip: float
    heard: float


Intent = (
    SetProfile
    | Sit
    | PlaySolo
    | Resume
    | Discard
    | DiscardTable
    | Leave
    | GoOnWithout
    | JoinThem
    | Painted
    | SlapKey
    | SetAway
    | PhoneLatency
    | Action
)
