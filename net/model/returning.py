"""Remembers the people who have left a table, and gives them what they had when they come back."""

from msgspec.structs import replace

from net.model.fields import Contact
from net.model.member import Member, Presence
from net.model.scores import summed
from net.model.table import MAX_DEPARTED, Table


def remembered(table: Table, member: Member) -> Table:
    """Add a member who is leaving to `Table.departed`, with their name, animal and head start.

    When that list is full, the earliest member who has no score is forgotten.
    """
    if member.bot:
        return table
    known_ids = tuple(id for id in table.known_ids if id != member.id)
    if member.presence is not Presence.REMOVED:
        known_ids += (member.id,)
    # Only two addresses are kept, since the whole table must fit in one frame.
    contact = member.device.contact
    contact = contact and Contact(contact.addresses[:2], contact.port)
    kept = replace(member, other_ids=()).with_device(contact=contact)
    departed = [*forgotten(table, member.id).departed, kept]
    if len(departed) > MAX_DEPARTED:
        scored = {score.id for score in table.scores}
        departed.remove(next((m for m in departed[:-1] if m.id not in scored), departed[0]))
    return replace(table, known_ids=known_ids[-MAX_DEPARTED:], departed=tuple(departed))


def forgotten(table: Table, id: str) -> Table:
    return replace(table, departed=tuple(m for m in table.departed if m.id != id))


def with_options_of(former: Member, newcomer: Member) -> Member:
    """Give a returning player the animal, seat, child's mark and head start that they had.

    If they have since chosen another animal or become a young child in their own settings, the new
    choice wins.
    """
    new_wish = newcomer.wished_face not in ("", former.wished_face)
    wish = newcomer if new_wish else former
    newcomer = replace(
        newcomer, face=wish.face, wished_face=wish.wished_face, seat_order=former.seat_order
    )
    if newcomer.came_as_child and not (former.came_as_child or former.child):
        return newcomer
    return replace(newcomer, child=former.child, head_start=former.head_start)


def is_known(table: Table, id: str) -> bool:
    """Whether the member with this id is or was at the table, and has not been removed from it."""
    member = table.member(id)
    return member.presence is not Presence.REMOVED if member else id in table.known_ids


def kept_names(table: Table) -> set[str]:
    """Names that a newcomer may not take, since the scores would then show one name twice."""
    scored = {score.id for score in table.scores}
    return {member.name for member in table.departed if member.id in scored}


def with_scores_updated(table: Table) -> Table:
    """Give each score its member's latest name, and add up one person's scores under one id.

    A person has a second id if they lost a share, or played before their browser was recognised.
    """
    members = {member.id: member for member in table.people + table.spectators}
    here = {id for id, member in members.items() if member.is_connected}
    owners = {id: m.id for m in members.values() for id in m.other_ids if id not in here}
    scores = summed(replace(score, id=owners.get(score.id, score.id)) for score in table.scores)
    return replace(
        table,
        scores=tuple(replace(s, name=members[s.id].name) if s.id in members else s for s in scores),
        match_winners=tuple(owners.get(id, id) for id in table.match_winners),
    )
