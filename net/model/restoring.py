"""The copy of a table that each member saves, and how the table is restored after all have quit."""

from msgspec import Struct
from msgspec.structs import replace

from net.model import returning, seating
from net.model.faces import with_distinct_faces
from net.model.fields import IdOrEmpty, Secret, clean_names
from net.model.member import Member
from net.model.shares import commitment_to, id_of
from net.model.table import Phase, Table

# For this many seconds after a table was saved, a laptop restores it instead of opening a new
# table.
TABLE_RESTORED_FOR = 6 * 3600
# The fields that a restored lobby takes from a later copy of its table, besides the seats.
_TAKEN_FROM_A_LATER_COPY = (
    *("spectators", "departed", "known_ids", "youngest", "first_player", "revision"),
    *("scores", "earlier_games", "match_winners", "game_ends", "split_results"),
)


class SavedTable(Struct, frozen=True, kw_only=True):
    """A member's saved copy of a table, with the token and the name that they had there."""

    table: Table
    token: Secret
    name: str  # The name that the player gave, before the host added any number to it.
    person: IdOrEmpty = ""  # The id of the person whose copy this is. See `SetProfile.owner`.
    watching: bool = False  # The member has no seat, though they may have been promised one.
    came_to_watch: bool = False  # The member joined as a spectator, and may have a seat by now.
    # In seconds since the epoch. The store fills it in when it reads the file.
    saved_at: float = 0.0

    def __post_init__(self) -> None:
        clean_names(self, "name")

    def __repr__(self) -> str:
        return f"<SavedTable {self.table.id}>"  # The token is a secret, so it is left out.

    @property
    def me(self) -> str:
        return id_of(self.token)

    @property
    def was_promised_a_seat(self) -> bool:
        me = self.table.member(self.me)
        return bool(me and me.wants_seat)

    def replaces(self, earlier: "SavedTable") -> bool:
        """Whether this table was restored from `earlier`, whose file may therefore be deleted.

        An earlier copy with a running game is never replaced, because that game may still be
        resumed.
        """
        same = earlier.token == self.token and earlier.table.origin == self.table.origin
        return same and earlier.table.id != self.table.id and not earlier.table.commitment


def facts_worth_saving(table: Table) -> object:
    """The facts about a table for which it is saved again when one of them changes.

    Link quality and countdowns are left out, since they change often and mean nothing after a
    restart.
    """
    members = [
        (m.id, m.name, m.device.contact, m.wants_seat, m.face, m.has_left)
        for m in table.seats + table.spectators
    ]
    return table.id, table.commitment, _progress(table), table.known_ids, len(table.seats), members


def leads_to(table: Table, dealt: Table) -> bool:
    """Whether the game of `dealt` was running at `table`, or was dealt after `table` was saved.

    `dealt` is the table as a saved game holds it. A game is saved before the table that names it,
    and a crash may come between the two writes.
    """
    if table.commitment == dealt.commitment:
        return True
    if any(commitment_to(win.seed) == dealt.commitment for win in table.game_ends):
        return False
    return table.id == dealt.id and dealt.games >= table.games + bool(table.commitment)


def restored(table: Table, id: str, host: str) -> Table:
    """A saved table, reopened by `host` under a new `id`, with all of its people still absent.

    Under the old id, a laptop with an unfinished game from that table would conclude that the game
    had ended.
    """
    table = seating.sent_away(table, table.people + table.spectators)
    return replace(
        table, id=id, host=host, restored_from=table.origin, just_restored=True, deal_failed_by=()
    )


def caught_up(table: Table, copy: Table) -> Table:
    """Bring a restored lobby up to date from a guest's `copy` of the table, if the copy is later.

    The members who have already joined the lobby remain in it.
    """
    is_restored_lobby = table.restored_from and table.phase is Phase.LOBBY
    if not (
        is_restored_lobby and copy.origin == table.origin and _progress(copy) > _progress(table)
    ):
        return table
    later = seating.hosted_by(restored(copy, table.id, table.host), table.host)
    later = seating.reopened(later, Phase.LOBBY)
    if not is_sound(later):
        return table
    for member in table.departed:
        if not _departed(later, member.id):
            later = returning.remembered(later, member)
    for member in table.people + table.spectators:
        is_spectator = member in table.spectators
        if former := _departed(later, member.id):
            member = returning.with_options_of(former, member)
        later = seating.admitted(returning.forgotten(later, member.id), member, is_spectator)
    later = returning.with_scores_updated(later)
    return replace(
        table,
        **{field: getattr(later, field) for field in _TAKEN_FROM_A_LATER_COPY},
        seats=with_distinct_faces(later.seats),
    )


def is_sound(copy: Table) -> bool:
    """Whether a guest's or a file's copy is safe to take, so that it can be dealt and sent."""
    distinct = len({member.id for member in copy.seats}) == len(copy.seats)
    few = len(copy.scores) <= seating.MAX_SCORES
    few &= copy.earlier_games <= seating.MAX_BROUGHT_COUNT
    return distinct and few and all(map(seating.is_believable, copy.scores))


def _progress(table: Table) -> tuple[int, int]:
    """Of two copies of one table, the copy for which this pair is higher is the later."""
    return table.games, table.revision


def _departed(table: Table, id: str) -> Member | None:
    return next((member for member in table.departed if member.id == id), None)
