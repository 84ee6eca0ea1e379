"""Someone at a table: who they are, whether they are there, their head start and their device."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.bots import Level
from net.model.fields import Contact, Count, Endpoint, Id, IdOrEmpty, Names, clean_names
from net.model.identity import MAX_OTHER_TOKENS, id_for_name

MAX_HEAD_START_MS = 1000
CHILD_HEAD_START_MS = 500
RECENT_SLAPS = 5

HeadStartMs = Annotated[int, Meta(ge=0, le=MAX_HEAD_START_MS)]
Face = Annotated[str, Meta(max_length=16)]  # The name of an animal, or empty for no choice.


class Presence(StrEnum):
    """Whether a member is connected to the table, and if not, how they went."""

    HERE = "here"
    ASLEEP = "asleep"  # Their phone's screen is off, but its laptop keeps the seat connected.
    DROPPED = "dropped"  # Their connection ended with no goodbye, so they may be back.
    QUIT = "quit"
    REMOVED = "removed"  # The other players removed them.


class Attendance(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Whether a member is there, and what the table has done about their absence."""

    presence: Presence = Presence.HERE
    stand_in: bool = False  # The table has stopped waiting for them, and a bot plays their cards.
    stepped_away: bool = False  # A bot plays their cards until they touch their screen.
    long_gone: bool = False  # They have been absent for so long that one player may remove them.
    idle: bool = False  # Their turn has lasted so long that they have probably walked off.
    missed_moves: bool = False  # A bot has moved in their absence, and they have yet to be told.
    removed_by: Names = ()

    def __post_init__(self) -> None:
        clean_names(self, "removed_by")


class HeadStart(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The time that is taken off a seat's slaps, and what is needed to adjust that time."""

    ms: HeadStartMs = 0
    adjusts_itself: bool = False  # If so, `head_starts.py` works `ms` out again after each game.
    # A child gets this head start back when the mark of a young child is taken off.
    set_by_hand_ms: HeadStartMs = 0
    recent_slaps_ms: Annotated[tuple[Count, ...], Meta(max_length=RECENT_SLAPS)] = ()


CHILD_HEAD_START = HeadStart(ms=CHILD_HEAD_START_MS, adjusts_itself=True)


class LinkQuality(StrEnum):
    """How quick a player's connection to the host is, judged by its round trip."""

    GOOD = "good"
    WEAK = "weak"
    UNFAIR = "unfair"  # The link is too slow for a fair race.


class Device(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The laptop or the phone that a member plays on. A bot has the default one."""

    contact: Contact | None = None  # For a phone, this is where its laptop listens.
    link: LinkQuality = LinkQuality.GOOD
    phone_of: Id | None = None  # For a phone, this is the member id of its laptop.


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A player, a spectator or a built-in bot."""

    # The manual promises these five keys to programs that watch a table.
    id: Id
    name: str
    bot: Level | None = None
    child: bool = False
    face: Face = ""  # The animal that the host gave them.

    is_a_program: bool = False  # `gorilla-tui bot` plays this seat, and answers no question.
    person: IdOrEmpty = ""  # Their public id. A bot, or a screen with no name, has none.
    given_name: str | None = None  # Their own name, if the host has added a number to it.
    # These are the same person's other member ids at this table, whose scores become theirs.
    other_ids: Annotated[tuple[Id, ...], Meta(max_length=MAX_OTHER_TOKENS)] = ()
    wished_face: Face = ""  # The animal that they asked for, which may have been taken.
    came_as_child: bool = False  # This is their own setting, whatever the table has marked since.
    seat_order: Count = 0  # Seats are sorted by this, so whoever comes back sits where they sat.
    wants_seat: bool = False  # They are a spectator who will be dealt in to the next game.
    makes_up_three: bool = False  # This bot was added for one game, since a game needs three seats.

    attendance: Attendance = Attendance()
    head_start: HeadStart = HeadStart()
    device: Device = Device()

    def __post_init__(self) -> None:
        clean_names(self, "name", "given_name")

    @property
    def own_name(self) -> str:
        """Their name without any number that the host has added."""
        return self.given_name or self.name

    @property
    def score_id(self) -> str:
        """The id of their score. A bot's goes by its name, since bots are made anew for a deal."""
        return id_for_name(self.name) if self.bot else self.id

    @property
    def chose_their_face(self) -> bool:
        return self.face == self.wished_face != ""

    @property
    def presence(self) -> Presence:
        return self.attendance.presence

    @property
    def is_connected(self) -> bool:
        return self.presence in (Presence.HERE, Presence.ASLEEP)

    @property
    def has_left(self) -> bool:
        """They quit or were removed, so the table does not expect them back."""
        return self.presence in (Presence.QUIT, Presence.REMOVED)

    @property
    def awake(self) -> bool:
        return self.presence is Presence.HERE

    @property
    def attentive(self) -> bool:
        """They are there, and play their own cards."""
        return self.awake and not self.attendance.stepped_away

    @property
    def has_stand_in(self) -> bool:
        return self.attendance.stand_in or self.attendance.stepped_away

    @property
    def may_be_handed_to_a_bot(self) -> bool:
        return self.attentive and not self.bot

    @property
    def can_answer(self) -> bool:
        """Whether the table may wait for them to answer a request."""
        cannot = self.bot or self.is_a_program or self.child or self.attendance.idle
        return self.attentive and not cannot

    @property
    def is_expected(self) -> bool:
        """They are connected, or have dropped out so lately that they may be back in a moment."""
        return not (self.has_left or self.attendance.long_gone) or self.is_connected

    @property
    def is_phone(self) -> bool:
        return self.device.phone_of is not None

    @property
    def laptop(self) -> str:
        """The member id of the laptop that they are at the table through, which may be theirs."""
        return self.device.phone_of or self.id

    def with_attendance(self, **changes: Any) -> Self:
        return replace(self, attendance=replace(self.attendance, **changes))

    def with_head_start(self, **changes: Any) -> Self:
        return replace(self, head_start=replace(self.head_start, **changes))

    def with_device(self, **changes: Any) -> Self:
        return replace(self, device=replace(self.device, **changes))

    def dropped(self) -> Self:
        """This member once their connection is gone. Someone who had already left is unchanged."""
        return self.with_attendance(presence=Presence.DROPPED) if self.is_connected else self


def endpoints_of(members: Iterable[Member], most: int | None = None) -> list[Endpoint]:
    """Where these members' laptops listen, with at most `most` endpoints for each member."""
    contacts = filter(None, (member.device.contact for member in members))
    return [endpoint for contact in contacts for endpoint in contact.endpoints[:most]]
