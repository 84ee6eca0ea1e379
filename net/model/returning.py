"""Those who have left a table, and knowing them again. Scores go by name, so a name must wait."""

from msgspec.structs import replace

from net.model.fields import Contact
from net.model.member import Member, Presence
from net.model.names import MAX_COLUMNS, clean
from net.model.table import MAX_DEPARTED, Table


def remembered(table: Table, member: Member) -> Table:
    """Keep a leaver's name and options. Someone with no score is the first to be forgotten."""
    if member.bot:
        return table
    welcome = () if member.presence is Presence.REMOVED else (member.id,)
    known_ids = (*(id for id in table.known_ids if id != member.id), *welcome)
    contact = member.device.contact and Contact(
        member.device.contact.addresses[:2], member.device.contact.port
    )
    # The departed are trimmed, since the whole table must fit in one frame.
    kept = member.with_attendance(removal_asked_by=()).with_device(contact=contact)
    departed = [*forgotten(table, member.id).departed, kept]
    if len(departed) > MAX_DEPARTED:
        scored = {score.name for score in table.scores}
        departed.remove(next((m for m in departed[:-1] if m.name not in scored), departed[0]))
    return replace(table, known_ids=known_ids[-MAX_DEPARTED:], departed=tuple(departed))


def forgotten(table: Table, id: str) -> Table:
    return replace(table, departed=tuple(m for m in table.departed if m.id != id))


def former_self(table: Table, comer: Member, earlier_ids: tuple[str, ...]) -> Member | None:
    """Who this was here before: by an id, or else by the run of the app or the address."""

    def likeness(former: Member) -> tuple[bool, bool, bool, bool]:
        laptop = _same_laptop(former.device.contact, comer.device.contact)
        ports = {member.device.contact.port for member in (former, comer) if member.device.contact}
        run = comer.device.process is not None and former.device.process == comer.device.process
        return former.id in (comer.id, *earlier_ids), run, laptop and len(ports) == 1, laptop

    namesakes = (m for m in reversed(table.departed) if _stems_from(m.name, comer.name))
    return max((m for m in namesakes if any(likeness(m))), key=likeness, default=None)


def with_options_of(former: Member, comer: Member) -> Member:
    """All is as they left it, but for what they have changed in their own settings since."""
    new_wish = comer.wished_face not in ("", former.wished_face)
    wish = comer if new_wish else former
    comer = replace(
        comer, face=wish.face, wished_face=wish.wished_face, seat_order=former.seat_order
    )
    if comer.came_as_child and not (former.came_as_child or former.child):
        return comer
    return replace(comer, child=former.child, head_start=former.head_start)


def is_known(table: Table, id: str) -> bool:
    """Whether they are or were at this table, and have not been removed from it."""
    member = table.member(id)
    return member.presence is not Presence.REMOVED if member else id in table.known_ids


def kept_names(table: Table) -> set[str]:
    """Names that a newcomer may not take, since another player's score would come with them."""
    return {member.name for member in table.departed} & {score.name for score in table.scores}


def _same_laptop(one: Contact | None, other: Contact | None) -> bool:
    if one is None or other is None:
        return False
    # Only the best address counts: many laptops share that of a virtual adapter.
    return one.addresses[:1] == other.addresses[:1]


def _stems_from(name: str, given: str) -> bool:
    stem, _, number = name.rpartition(" ")
    numbered = number.isdigit() and stem == clean(given, MAX_COLUMNS - len(number) - 1)
    return name == given or numbered
