"""One person who plays on this laptop or through it, with everything that they have earned."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.cards import Figure
from engine.game import Rules
from net.api.intents import SetProfile
from net.model.faces import face_for
from net.model.fields import Id, Secret
from net.model.identity import person_id
from net.model.scores import added
from net.model.table import Score


class Profile(Struct, frozen=True, kw_only=True):
    """The attributes of a person that `settings.toml` shows too."""

    name: str = ""  # A screen that only watches has no name.
    child: bool = False
    face: Figure | None = None  # The animal that they chose, if they chose one.
    level: Annotated[int, Meta(ge=1)] = 1  # The level that they have reached against bots.
    language: str | None = None  # With None, the language of the system or the browser is used.

    @property
    def profile(self) -> "Profile":
        return Profile(**{field: getattr(self, field) for field in Profile.__struct_fields__})


class LosingStreak(Struct, frozen=True):
    """A person's latest games alone, which were all lost, and all at one level."""

    level: int
    games: int


class Person(Profile, frozen=True, kw_only=True, omit_defaults=True):
    """A person is known by a secret that never leaves the laptop. A name is only an attribute."""

    secret: Secret = b""  # It is empty for a player who is never stored.
    # Saved games and standings may know this person by these ids too, as those of release 1.2 do.
    old_ids: tuple[Id, ...] = ()
    # This person played as these people until the laptop's player said who they were.
    merged_ids: tuple[Id, ...] = ()
    merged_secrets: tuple[Secret, ...] = ()

    # This is their animal until they choose one. With None, their name picks the animal.
    given_face: Figure | None = None
    score: Score | None = None  # Their record over all their games.
    last_game: str = ""  # The commitment, in hex, of the latest game in that record.
    # The levels that they are known to have won. `level` cannot tell, since a player may skip
    # levels, or type a level into the settings.
    beaten: tuple[int, ...] = ()
    losing_streak: LosingStreak | None = None
    rules: Rules = Rules.CLASSIC  # Their way to play alone.
    age_unknown: bool = False  # They chose an animal, and have not said if they are a young child.
    browsers: tuple[str, ...] = ()  # The keys of the browsers that may play as this person.
    # This newcomer says that they are one of these people. The laptop asks about each in turn.
    claims: tuple[Id, ...] = ()
    in_settings: Profile | None = None  # What `settings.toml` last said of this person.

    def __repr__(self) -> str:
        return f"<Person {self.name}>"  # The secrets are left out.

    @property
    def id(self) -> str:
        return person_id(self.secret) if self.secret else ""

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.old_ids, *self.merged_ids

    @property
    def animal(self) -> Figure:
        return face_for(self.name, self.face or self.given_face)

    def is_known_by(self, animal: Figure) -> bool:
        """Whether someone who touches that animal in a new browser may be this person.

        A young child cannot type their name, so even an animal that the game gave them counts.
        """
        return bool(self.name) and animal == (self.animal if self.child else self.face)

    def at_tables(self, nameless: str = "") -> SetProfile:
        """What a peer must know of this person. With no name, they are called `nameless`."""
        secret = self.secret if self.name else b""
        name, face = self.name or nameless, self.face or ""
        return SetProfile(
            name, self.child, face, secret, self.ids[1:], self.merged_secrets, self.given_face or ""
        )

    def with_game(self, game: Score) -> Self:
        """This person, with that score added to their record."""
        return replace(
            self, score=added(self.score or Score("?"), replace(game, name=self.name, id=""))
        )

    def with_level_played(self, level: int, won: bool) -> Self:
        """This person, after a game alone at that level."""
        if won:
            return replace(self, beaten=tuple(sorted({*self.beaten, level})), losing_streak=None)
        streak = self.losing_streak
        earlier = streak.games if streak and streak.level == level else 0
        return replace(self, losing_streak=LosingStreak(level, earlier + 1))

    def with_progress_of(self, other: "Person") -> Self:
        """This person, with all that they have earned as `other`, and with `other`'s browsers."""
        return replace(
            self.with_game(other.score) if other.score else self,
            level=max(self.level, other.level),
            beaten=tuple(sorted({*self.beaten, *other.beaten})),
            # Any games of the newcomer `other` are the more recent, and so is a choice they made.
            losing_streak=(other if other.beaten or other.losing_streak else self).losing_streak,
            rules=self.rules if other.rules is Rules.CLASSIC else other.rules,
            language=self.language or other.language,
            merged_ids=(*self.merged_ids, *other.ids),
            merged_secrets=(*self.merged_secrets, *other.merged_secrets, other.secret),
            browsers=tuple(dict.fromkeys((*self.browsers, *other.browsers))),
        )
