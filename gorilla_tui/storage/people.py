"""The laptop's one list of people, which its own screen and all of its browsers share."""

import secrets
from collections.abc import Callable, Iterable
from itertools import starmap
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from platformdirs import user_data_path

from engine.cards import Figure
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.shared_file import SharedFile, file_problem
from net.api.scene import ProblemKind
from net.model.faces import FACES, face_for
from net.model.identity import SECRET_BYTES
from net.model.names import name_key
from net.model.table import Score

# This many of the latest results are remembered, so that none is added to a record twice. That is
# far more games than can still be resumed, and so be won a second time.
REMEMBERED_RESULTS = 500


class StoredPeople(VersionedFile, kw_only=True):
    """The contents of `people.json`. A change makes a new copy, since threads share each copy."""

    people: tuple[Person, ...] = ()  # The first to be added is first.
    counted: tuple[str, ...] = ()  # The latest results that are in the records. See `result_key`.
    # The laptop's player has said yes to these browsers, so they are shown all of the standings.
    approved_browsers: tuple[str, ...] = ()
    # These names are of forgotten people whom `settings.toml` may still list.
    forgotten_names: tuple[str, ...] = ()
    imported: tuple[str, ...] = ()  # A hash of each older release's file taken in.

    def get(self, id: str) -> Person | None:
        return next((person for person in self.people if id in person.ids), None)

    def named(self, name: str) -> list[Person]:
        """The people of that name. An exact spelling comes first, then those who use the laptop."""
        alike = (person for person in self.people if name_key(person.name) == name_key(name))
        return sorted(alike, key=lambda person: (person.name != name, not person.in_settings))

    def claimable(self, name: str, face: Figure | None) -> list[Person]:
        """The people who have that name or are known by that animal, with the most games first."""
        named = self.named(name) if name else []
        found = [p for p in self.people if p in named or (face and p.is_known_by(face))]
        return sorted(found, key=lambda person: -person.score.games if person.score else 0)

    def free_animal(self, name: str) -> Figure:
        """The animal to give a newcomer, so that a child can tell everyone's pictures apart."""
        used = [person.animal for person in self.people if person.name]
        return min((face_for(name, None), *FACES), key=used.count)

    def with_person(self, person: Person) -> "StoredPeople":
        """A copy in which this person is added, or replaces their earlier self."""
        people = {each.id: each for each in self.people} | {person.id: person}
        return replace(self, people=tuple(people.values()))

    def without(self, person: Person) -> "StoredPeople":
        people = tuple(each for each in self.people if each.id != person.id)
        in_settings = (person.in_settings.name,) if person.in_settings else ()
        return replace(self, people=people, forgotten_names=(*self.forgotten_names, *in_settings))


def result_key(commitment: bytes, seat: int) -> str:
    return f"{commitment.hex()}:{seat}"


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def by_name(people: Iterable[Person]) -> list[Person]:
    """The people who have a name, in the order of a dictionary."""
    return sorted((person for person in people if person.name), key=lambda p: name_key(p.name))


def open_people(folder: Path | None = None) -> "People":
    """Read `people.json`. A damaged file is left alone, and `people+.json` is used instead."""
    path = (folder or user_data_path("gorilla-tui", appauthor=False)) / "people.json"
    damaged = []
    while not (file := SharedFile(path, StoredPeople())).catch_up():
        error = file.error
        if not (error and error.problem.kind is ProblemKind.CORRUPT_SAVE):
            break
        damaged.append((path, error))
        path = path.with_stem(path.stem + "+")
    people = People(file)
    people.left_alone += damaged
    return people


class People:
    """Everyone whom this laptop knows. Any thread may use it, and no method waits for the disk."""

    def __init__(self, file: SharedFile[StoredPeople]) -> None:
        self.file = file
        self.left_alone: list[tuple[Path, UnreadableFile]] = []  # These files would not open.
        self._index: tuple[StoredPeople | None, dict[str, Person]] = None, {}

    @property
    def stored(self) -> StoredPeople:
        return self.file.contents

    @property
    def problems(self) -> list[str]:
        return [*filter(None, (*starmap(file_problem, self.left_alone), self.file.problem))]

    def get(self, id: str) -> Person | None:
        """The person who has this id. Every repaint asks, so the answers are kept in an index."""
        indexed, by_id = self._index
        if indexed is not (stored := self.stored):
            by_id = {id: person for person in reversed(stored.people) for id in person.ids}
            self._index = stored, by_id
        return by_id.get(id)

    def add(self, person: Person) -> None:
        self.file.change(lambda stored: stored.with_person(person))

    def change(self, id: str, **changes: Any) -> None:
        self._update(id, lambda stored, person: stored.with_person(replace(person, **changes)))

    def forget(self, id: str) -> None:
        self._update(id, StoredPeople.without)

    def count(self, id: str, key: str, game: Score, level: int | None = None) -> None:
        """Add one result to that person's record, unless it has been added before.

        A game alone at a `level` counts for their journey too.
        Someone who had two seats in a game, on two screens, has still played only one game.
        """

        def count(stored: StoredPeople, person: Person) -> StoredPeople:
            if key in stored.counted:
                return stored
            commitment = key.partition(":")[0]
            added = replace(game, games=0, races_lost=0) if commitment == person.last_game else game
            person = replace(person.with_game(added), last_game=commitment)
            counted = (*stored.counted, key)[-REMEMBERED_RESULTS:]
            if level:
                person = person.with_level_played(level, won=game.wins > 0)
            return replace(stored.with_person(person), counted=counted)

        self._update(id, count)

    def answer_claim(self, claimant_id: str, claimed_id: str, is_true: bool) -> None:
        """Make the claimant part of the claimed person, or else strike that claim off."""

        def answer(stored: StoredPeople, claimant: Person) -> StoredPeople:
            claimed = stored.get(claimed_id)
            if claimed_id not in claimant.claims:
                return stored
            if not (is_true and claimed and claimed.id != claimant.id):
                rest = tuple(id for id in claimant.claims if id != claimed_id)
                return stored.with_person(replace(claimant, claims=rest))
            approved = tuple(dict.fromkeys((*stored.approved_browsers, *claimant.browsers)))
            stored = stored.without(claimant).with_person(claimed.with_progress_of(claimant))
            return replace(stored, approved_browsers=approved)

        self._update(claimant_id, answer)

    def _update(self, id: str, update: Callable[[StoredPeople, Person], StoredPeople]) -> None:
        self.file.change(lambda stored: update(stored, p) if (p := stored.get(id)) else stored)
