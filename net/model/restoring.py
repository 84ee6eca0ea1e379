"""A table as each laptop at it saves it, and how it comes back once they have all gone."""

from msgspec import Struct
from msgspec.structs import replace

from net.model import returning, seating
from net.model.faces import with_distinct_faces
from net.model.fields import Secret, clean_names
from net.model.member import Member
from net.model.shares import commitment_to, id_of
from net.model.table import Phase, Table

BETWEEN_GAMES = 6 * 3600  # seconds for which a table is restored, sooner than open a new one
# The fields that a restored lobby takes from a later copy of its table, besides the seats.
_CARRIED_OVER = (
    *("spectators", "departed", "known_ids", "youngest", "revision"),
    *("scores", "match_winners", "game_ends"),
)


class SavedTable(Struct, frozen=True, kw_only=True):
    table: Table
    token: Secret
    name: str  # as the player gave it
    watching: bool = False  # we have no seat, though we may have been promised one
    came_to_watch: bool = False  # even if we have taken a seat since
    saved_at: float = 0.0  # seconds since the epoch; the store fills it in

    def __post_init__(self) -> None:
        clean_names(self, "name")

    def __repr__(self) -> str:
        return f"<SavedTable {self.table.id}>"  # the token is a secret

    @property
    def me(self) -> str:
        return id_of(self.token)

    @property
    def was_promised_a_seat(self) -> bool:
        me = self.table.member(self.me)
        return bool(me and me.wants_seat)

    def replaces(self, earlier: "SavedTable") -> bool:
        """It is the same table, restored. One with a game running is kept for that game's sake."""
        same = earlier.token == self.token and earlier.table.origin == self.table.origin
        return same and earlier.table.id != self.table.id and not earlier.table.commitment


def lasting(table: Table) -> object:
    """What is worth a write between games. Links and countdowns change too often, and pass."""
    members = [
        (m.id, m.device.contact, m.wants_seat, m.face, m.has_left)
        for m in table.seats + table.spectators
    ]
    return table.id, table.commitment, _age(table), table.known_ids, len(table.seats), members


def leads_to(table: Table, dealt: Table) -> bool:
    """Whether that game was running at this copy of a table, or was dealt after the copy was made.

    A game is saved before the table that says so, and a crash may come between the two.
    """
    if table.commitment == dealt.commitment:
        return True
    if any(commitment_to(win.seed) == dealt.commitment for win in table.game_ends):
        return False
    return table.id == dealt.id and dealt.games >= table.games + bool(table.commitment)


def restored(table: Table, id: str, host: str) -> Table:
    """With nobody back yet.

    It has a new id. Under the old one, a laptop with an unfinished game from that table would
    conclude that the game had ended.
    """
    table = seating.sent_away(table, table.people + table.spectators)
    return replace(
        table, id=id, host=host, restored_from=table.origin, just_restored=True, deal_failed_by=()
    )


def caught_up(table: Table, copy: Table) -> Table:
    """A restored lobby takes all from a later copy of itself. Those who are here stay."""
    undealt = table.restored_from and table.phase is Phase.LOBBY
    if not (undealt and copy.origin == table.origin and _age(copy) > _age(table)):
        return table
    later = seating.hosted_by(restored(copy, table.id, table.host), table.host)
    later = seating.reopened(later, Phase.LOBBY)
    if not _is_sound(later):
        return table
    for member in table.departed:
        if not _departed(later, member.id):
            later = returning.remembered(later, member)
    for member in table.people + table.spectators:
        watches = member in table.spectators
        if former := _departed(later, member.id):
            member = returning.with_options_of(former, member)
        later = seating.admitted(returning.forgotten(later, member.id), member, watches)
    return replace(
        table,
        **{field: getattr(later, field) for field in _CARRIED_OVER},
        seats=with_distinct_faces(later.seats),
    )


def _is_sound(copy: Table) -> bool:
    """It comes from a guest, and must not give the host a table that cannot be dealt or sent."""
    distinct = len({member.id for member in copy.seats}) == len(copy.seats)
    few = len(copy.scores) <= seating.MAX_SCORES
    return distinct and few and all(map(seating.is_believable, copy.scores))


def _age(table: Table) -> tuple[int, int]:
    return table.games, table.revision


def _departed(table: Table, id: str) -> Member | None:
    return next((member for member in table.departed if member.id == id), None)
