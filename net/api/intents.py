"""The intents: everything that a screen, or a bot with no screen, can ask its own peer to do."""

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Rules
from net.model.actions import Action
from net.model.identity import id_for_name, person_id
from net.model.names import clean
from net.model.restoring import SavedTable


class SetProfile(Struct, frozen=True):
    """Say who the player is, and with which name, child's mark and animal they join tables."""

    name: str
    child: bool = False
    face: str = ""
    secret: bytes = b""  # A screen with no person, such as a television's, has no secret.
    # These are the other ids under which this person's games may have been saved.
    other_ids: tuple[str, ...] = ()
    # These are the secrets with which this person played before their browser was recognised.
    other_secrets: tuple[bytes, ...] = ()
    given_face: str = ""  # This is their usual animal if they have chosen none. It may give way.
    is_a_program: bool = False

    def __repr__(self) -> str:
        return f"<SetProfile {self.name}>"  # The secrets are left out.

    @property
    def person(self) -> str:
        """The public id that the table is told, or "" if the screen has no person."""
        return person_id(self.secret) if self.secret else ""

    @property
    def owner(self) -> str:
        """The id under which this player's games and tables are saved."""
        return self.person or id_for_name(self.name)

    def owns(self, owner: str) -> bool:
        return owner in (self.owner, *self.other_ids)

    def cleaned(self) -> "SetProfile":
        return replace(self, name=clean(self.name) or "?")


class Sit(Struct, frozen=True, kw_only=True):
    """Join a table, as a player or as a spectator.

    The table is given by `address` (a host name or an IP address, and a port), or by the `table_id`
    of a listed table. With neither, the peer joins the table called `name`, or opens it if it finds
    none. A `name` of None means the unnamed table.

    A spectator opens no table unless one of its phones wants a seat, and waits instead. With no
    name, a spectator joins any table that is the only one, unless `unnamed_only` is set. A phone
    can join only its laptop's table, so for a phone only `spectate` counts.

    `back_to` is a saved table. The peer prefers that table if it answers, and restores it instead
    of opening a new table.
    """

    name: str | None = None
    table_id: str | None = None
    address: tuple[str, int] | None = None
    spectate: bool = False
    unnamed_only: bool = False
    back_to: SavedTable | None = None


class PlaySolo(Struct, frozen=True):
    """Open a table that no other laptop sees, and deal a game against bots at once."""

    level: int | None = None  # With None, the deal adds two ordinary bots, as a game needs three.
    rules: Rules = Rules.CLASSIC


class Resume(Struct, frozen=True):
    """Go back to an unfinished game. `game` is its `UnfinishedGame.game`.

    The peer follows `otherwise` instead if the game cannot be opened, or if none of the game's
    players answers while the table that `otherwise` asks for does.
    """

    game: str
    otherwise: Sit | None = None


class DiscardGame(Struct, frozen=True):
    """Delete an unfinished game, so that the home screen no longer lists it."""

    game: str


class DiscardTable(Struct, frozen=True):
    """Delete a saved table, so that the home screen no longer lists it."""

    table_id: str


class ReloadSavedGames(Struct, frozen=True):
    """Read the saved games again for the home screen, because a phone has opened or closed one."""


class Leave(Struct, frozen=True):
    """Leave the table for the home screen, from which a running game can be resumed."""


class GoOnWithout(Struct, frozen=True):
    """Stop waiting for the missing players, in the way that `Waiting.way_out` names."""


class JoinThem(Struct, frozen=True):
    """Leave this table for the one that `Scene.elsewhere` names. Nobody else is moved."""


class GorillaPainted(Struct, frozen=True):
    """The screen painted this race's gorilla at the time `at`, from which a slap is timed."""

    race: str
    at: float


class SlapKey(Struct, frozen=True):
    """The slap key went down at the time `at`, whether or not a gorilla is showing."""

    at: float


class SetAsleep(Struct, frozen=True):
    """A phone has gone to sleep, or, with `on` false, has woken. It keeps its seat meanwhile."""

    on: bool


class PhoneLatency(Struct, frozen=True):
    """The latest measurement of the link between a phone and its laptop."""

    round_trip: float  # In seconds.
    heard: float  # When the laptop last heard from the phone, on the laptop's clock.


Intent = (
    SetProfile
    | Sit
    | PlaySolo
    | Resume
    | DiscardGame
    | DiscardTable
    | ReloadSavedGames
    | Leave
    | GoOnWithout
    | JoinThem
    | GorillaPainted
    | SlapKey
    | SetAsleep
    | PhoneLatency
    | Action
)
