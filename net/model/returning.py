"""Remembers the people who have left a table, and recognises them when they come back.

Scores are kept by name, so the name of an absent player who has a score is reserved for them.
"""

from msgspec.structs import replace

from net.model.fields import Contact
from net.model.member import Member, Presence
from net.model.names import MAX_COLUMNS, clean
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
    kept = member.with_attendance(removal_asked_by=()).with_device(contact=contact)
    departed = [*forgotten(table, member.id).departed, kept]
    if len(departed) > MAX_DEPARTED:
        scored = {score.name for score in table.scores}
        departed.remove(next((m for m in departed[:-1] if m.name not in scored), departed[0]))
    return replace(table, known_ids=known_ids[-MAX_DEPARTED:], departed=tuple(departed))


def forgotten(table: Table, id: str) -> Table:
    return replace(table, departed=tuple(m for m in table.departed if m.id != id))


def former_self(table: Table, newcomer: Member, earlier_ids: tuple[str, ...]) -> Member | None:
    """The departed member who is the same person as `newcomer`, if there is one.

    The names must match. The best further evidence is a member id, then the same run of the app,
    then the same address and port, and last the same address alone.
    """

    def likeness(former: Member) -> tuple[bool, bool, bool, bool]:
        old, new = former.device, newcomer.device
        same_run = new.process is not None and old.process == new.process
        same_laptop = same_port = False
        if old.contact and new.contact:
            # Only the best address counts, since many laptops give a virtual adapter the same one.
            same_laptop = old.contact.addresses[:1] == new.contact.addresses[:1]
            same_port = same_laptop and old.contact.port == new.contact.port
        return former.id in (newcomer.id, *earlier_ids), same_run, same_port, same_laptop

    namesakes = (m for m in reversed(table.departed) if _stems_from(m.name, newcomer.name))
    return max((m for m in namesakes if any(likeness(m))), key=likeness, default=None)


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
    """Names that a newcomer may not take, since another player's score would come with them."""
    return {member.name for member in table.departed} & {score.name for score in table.scores}


def _stems_from(name: str, given: str) -> bool:
    """Whether `name` is the `given` name, with or without a number that a host added."""
    stem, _, number = name.rpartition(" ")
    numbered = number.isdigit() and stem == clean(given, MAX_COLUMNS - len(number) - 1)
    return name == given or numbered
