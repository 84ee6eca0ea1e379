"""Who is which animal. Every screen works it out from the seats, and so they all agree."""

from collections.abc import Container, Sequence
from zlib import crc32

from engine.cards import Figure
from gorilla_tui.art import FACES
from net.model.table import Member


def face_for(name: str, wish: str | None) -> Figure:
    """Someone who has chosen none is given one by their name, so it is the same every evening."""
    return next((face for face in FACES if face == wish), FACES[crc32(name.encode()) % len(FACES)])


def next_face(face: Figure, taken: Container[Figure] = ()) -> Figure:
    after = FACES.index(face) + 1
    return next(other for other in FACES[after:] + FACES[:after] if other not in taken)


def free_face(wish: Figure, taken: Container[Figure]) -> Figure:
    return next_face(wish, taken) if wish in taken else wish


def faces_of(seats: Sequence[Member]) -> dict[str, Figure]:
    """By id, and no two alike. People choose before bots, in the order that they sat down."""
    faces: dict[str, Figure] = {}
    for member in sorted(seats, key=lambda member: member.bot is not None):
        faces[member.id] = free_face(face_for(member.name, member.face), faces.values())
    return faces
