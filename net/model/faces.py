"""Chooses each player's face, which is an animal. No two seats at a table have the same face."""

from collections.abc import Container, Iterable, Sequence
from zlib import crc32

from msgspec.structs import replace

from engine.cards import Figure
from net.model.member import Member

FACES = tuple(figure for figure in Figure if figure not in (Figure.GORILLA, Figure.JOKER))


def face_for(name: str, wish: str | None) -> Figure:
    """The wished animal. With no wish, the name picks one, so it is the same every evening."""
    return next((face for face in FACES if face == wish), FACES[crc32(name.encode()) % len(FACES)])


def next_face(face: Figure, taken: Container[str] = ()) -> Figure:
    """The first animal after `face` that is not taken, going round the list of faces."""
    after = FACES.index(face) + 1
    return next(other for other in FACES[after:] + FACES[:after] if other not in taken)


def free_face(wish: Figure, taken: Container[str]) -> Figure:
    return next_face(wish, taken) if wish in taken else wish


def face_of(member: Member) -> Figure:
    return face_for(member.name, member.face)


def with_distinct_faces(seats: Sequence[Member]) -> tuple[Member, ...]:
    """Give every seat a different animal. People choose before bots, and earlier seats first."""
    faces: dict[str, Figure] = {}
    for member in sorted(seats, key=lambda member: member.bot is not None):
        faces[member.id] = free_face(face_of(member), faces.values())
    return tuple(replace(member, face=faces[member.id].value) for member in seats)


def with_face(
    seats: Sequence[Member], id: str, wish: str, kept: Iterable[str] = ()
) -> tuple[Member, ...]:
    """Give the member with this id the animal that they wish for, or else the next free animal.

    `kept` holds the animals of absent players, which are avoided while any other is free. No
    other seat changes, except that an animal which nobody chose gives way to a person who chooses
    it.
    """
    me = next(member for member in seats if member.id == id)
    others = [member for member in seats if member is not me]

    def gives_way(other: Member) -> bool:
        is_weaker = other.bot or (me.wished_face == wish and not other.chose_their_face)
        return bool(other.face == wish and is_weaker and not me.bot)

    taken = {member.face for member in others if not gives_way(member)}
    avoided = taken | {*kept}
    face = free_face(face_for(me.name, wish), taken if avoided >= {*FACES} else avoided)
    faces = {m.id: m.face for m in others} | {id: face.value}
    for member in (member for member in others if member.face == face):
        faces[member.id] = next_face(face, faces.values()).value
    return tuple(replace(member, face=faces[member.id]) for member in seats)
