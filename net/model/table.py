"""The public facts about a table and its game, which every laptop at it holds."""

from collections.abc import Iterable
from enum import StrEnum
from ipaddress import IPv4Address
from random import Random
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from engine.bots import Level
from engine.game import Rules
from engine.rules import MAX_SEATS, MIN_SEATS
from net.model.names import clean

MAX_HEAD_START_MS = 1000
CHILD_HEAD_START_MS = 500
MAX_TURN_TIMER = 600
MAX_SPECTATORS = 64
MAX_ADDRESSES = 8
REMEMBERED_WINS = 16
MAX_REGULARS = 32
RECENT_SLAPS = 5
MAX_MATCH_WINS, MAX_MATCH_GAMES = 9, 64
MAX_COUNT = 2**40
# An edition names the optional features that a release knows. The first release's is 0.
WITH_MATCHES = 1  # and faces, and head starts that level themselves
WITH_RULES = 2  # Quick and Twins, stepping away, and stopping a game
EDITION = WITH_RULES

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
HeadStart = Annotated[int, Meta(ge=0, le=MAX_HEAD_START_MS)]
TurnTimer = Annotated[int, Meta(ge=0, le=MAX_TURN_TIMER)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]  # the bounds keep out NaN and infinity
Secret = Annotated[bytes, Meta(max_length=64)]
Face = Annotated[str, Meta(max_length=16)]  # an animal's name; empty or unknown, one is given
MatchWins = Annotated[int, Meta(ge=0, le=MAX_MATCH_WINS)]
Port = Annotated[int, Meta(ge=0, le=65535)]
Endpoint = tuple[str, int]
Names = Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)]


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Presence(StrEnum):
    HERE = "here"
    QUIT = "quit"
    DROPPED = "dropped"
    REMOVED = "removed"

    @classmethod
    def _missing_(cls, value: object) -> "Presence":
        return cls.DROPPED  # a later release's kind of absence


class LinkQuality(StrEnum):
    GOOD = "good"
    WEAK = "weak"
    UNFAIR = "unfair"

    @classmethod
    def _missing_(cls, value: object) -> "LinkQuality":
        return cls.WEAK  # a later release's grade


def new_id(dice: Random) -> str:
    return dice.randbytes(8).hex()


def clean_names(struct: Struct, *fields: str) -> None:
    """Names are cleaned where they enter. Another release, or Python, may allow more than we do."""
    for field in fields:
        match getattr(struct, field):
            case str(name):
                force_setattr(struct, field, clean(name[:256]) or "?")
            case tuple(names) if names:
                force_setattr(struct, field, tuple(clean(name[:256]) or "?" for name in names))


def is_dotted(address: str) -> bool:
    """Dotted numbers only: a peer can never make us look up a name."""
    try:
        IPv4Address(address)
    except ValueError:
        return False
    return True


class Contact(Struct, frozen=True):
    """Where a laptop listens."""

    addresses: tuple[str, ...]
    port: Port

    def __post_init__(self) -> None:
        usable = filter(is_dotted, self.addresses)
        force_setattr(self, "addresses", tuple(dict.fromkeys(usable))[:MAX_ADDRESSES])

    @property
    def endpoints(self) -> list[Endpoint]:
        return [(address, self.port) for address in self.addresses]


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A player, a spectator or a built-in bot."""

    id: Id
    name: str
    contact: Contact | None = None
    bot: Level | None = None
    filler: bool = False  # a bot that only makes up the three, and gives way to a person
    wants_seat: bool = False  # a spectator who is dealt in next time
    child: bool = False
    head_start_ms: HeadStart = 0
    presence: Presence = Presence.HERE
    stand_in: bool = False  # a bot is playing this absent seat
    link: LinkQuality = LinkQuality.GOOD
    accusers: tuple[Id, ...] = ()  # who has asked to remove them
    long_gone: bool = False  # away for so long that one player may remove them
    removed_by: Names = ()
    process: Id | None = None  # their run of the app, which outlasts their id
    carrier: Id | None = None  # for a phone: its laptop's own member, who may not be here
    asleep: bool = False  # a phone whose player is away, though its peer is here
    face: Face = ""  # the one that they were given. An earlier host keeps their wish here
    wished_face: Face = ""
    came_as_child: bool = False  # by their own setting, whatever the table has marked since
    place: Count = 0  # seats are in this order, so that someone who comes back has theirs again
    levelling: bool = False  # their head start adjusts itself between games
    head_start_by_hand_ms: HeadStart = 0  # a child's: it comes back when the mark is taken off
    slaps_ms: Annotated[tuple[Count, ...], Meta(max_length=RECENT_SLAPS)] = ()  # oldest first
    edition: Count = 0  # their laptop's
    stepped_away: bool = False  # their screen is here, but a bot plays until they touch it

    def __post_init__(self) -> None:
        clean_names(self, "name", "removed_by")

    @property
    def awake(self) -> bool:
        return self.presence is Presence.HERE and not self.asleep

    @property
    def attentive(self) -> bool:
        """They are there to play their own cards."""
        return self.awake and not self.stepped_away

    @property
    def has_stand_in(self) -> bool:
        return self.stand_in or self.stepped_away

    @property
    def is_outdated(self) -> bool:
        """Their laptop knows only Classic, and could not take a seat back from a bot."""
        return self.bot is None and self.edition < WITH_RULES

    @property
    def may_be_handed_to_a_bot(self) -> bool:
        return self.attentive and not (self.bot or self.child or self.is_outdated)

    @property
    def has_left(self) -> bool:
        return self.presence in (Presence.QUIT, Presence.REMOVED)

    @property
    def is_unattended(self) -> bool:
        """A phone without its player. That its peer is back says nothing of them."""
        return self.carrier is not None and (self.asleep or self.has_left)

    @property
    def laptop(self) -> str:
        """The same for a laptop's own member and for its phones."""
        return self.carrier or self.id

    def away(self) -> Self:
        here = self.presence is Presence.HERE
        return replace(self, presence=Presence.DROPPED, asleep=False) if here else self


def _seat_of(seats: tuple[Member, ...], id: str | None) -> int | None:
    return next((seat for seat, member in enumerate(seats) if member.id == id), None)


class Score(Struct, frozen=True):
    """Kept by name, so that it waits for someone who leaves and comes back."""

    name: str
    games: Count = 0
    wins: Count = 0
    races_lost: Count = 0
    fastest_ms: Seconds | None = None  # before any head start

    def __post_init__(self) -> None:
        clean_names(self, "name")


class Win(Struct, frozen=True):
    """A game that was won or stopped. Its seed is published only then, and so proves it."""

    game: Id
    seed: Secret
    forked_at: Count = 0
    stopped: bool = False


Wins = Annotated[tuple[Win, ...], Meta(max_length=REMEMBERED_WINS)]


def with_win(wins: Wins, win: Win) -> Wins:
    return (*(other for other in wins if other != win), win)[-REMEMBERED_WINS:]


class Match(Struct, frozen=True):
    """Games until someone has `to` wins. With 0, there is no match."""

    to: MatchWins = 0
    winners: Annotated[tuple[str, ...], Meta(max_length=MAX_MATCH_GAMES)] = ()

    def __post_init__(self) -> None:
        clean_names(self, "winners")

    @property
    def champion(self) -> str | None:
        return next((name for name in self.winners if self.winners.count(name) >= self.to), None)

    @property
    def is_under_way(self) -> bool:
        return bool(self.ongoing().winners)

    def ongoing(self) -> "Match":
        """Itself, or once it has a champion, the next."""
        return Match(self.to) if self.champion else self

    def won_by(self, *names: str) -> "Match":
        return Match(self.to, (*self.winners, *names)[-MAX_MATCH_GAMES:]) if self.to else self


class OtherTable(Struct, frozen=True, kw_only=True):
    """A table with people whom this one should be with."""

    id: Id
    names: Names
    contact: Contact  # its host's
    phase: Phase | None  # None if its game cannot go on
    commitment: Secret | None  # of its game

    def __post_init__(self) -> None:
        clean_names(self, "names")


class Table(Struct, frozen=True, kw_only=True):
    id: Id
    name: str | None
    host: Id
    phase: Phase = Phase.LOBBY
    commitment: Secret | None = None  # of the running game
    # While a game runs these are its seats; otherwise, those of the next deal.
    seats: Annotated[tuple[Member, ...], Meta(max_length=MAX_SEATS)] = ()
    spectators: Annotated[tuple[Member, ...], Meta(max_length=MAX_SPECTATORS + MAX_SEATS)] = ()
    youngest: Id | None = None
    turn_timer: TurnTimer = 0  # seconds; 0 is off
    locked: bool = False
    scores: tuple[Score, ...] = ()
    deal_at: Seconds | None = None  # on the host's clock, during the countdown
    paused_by: Id | None = None
    waiting_for: tuple[Id, ...] = ()  # whom the host cannot go on without
    wins: Wins = ()
    # Those who left: a lock does not keep them out.
    regulars: Annotated[tuple[Id, ...], Meta(max_length=MAX_REGULARS)] = ()
    # Those who left, as they were: their names and options wait for them.
    departed: Annotated[tuple[Member, ...], Meta(max_length=MAX_REGULARS)] = ()
    undealt: Names = ()  # whose laptops made the last deal fail
    apart: OtherTable | None = None  # where those whom it lost have gone on
    match: Match = Match()
    edition: Count = 0  # the host's
    restored_from: Id | None = None  # see `origin`
    tentative: bool = False  # it was restored, and nobody has joined its first player yet
    revision: Count = 0  # counts newcomers and changes of options, to tell the later of two copies
    rules: Rules = Rules.CLASSIC  # as chosen: see `rules_to_deal`
    rules_while: Id | None = None  # they were chosen for as long as this member hosts
    stop_asked_by: Id | None = None

    def __post_init__(self) -> None:
        clean_names(self, "name")

    def member(self, id: str | None) -> Member | None:
        return next((member for member in self.seats + self.spectators if member.id == id), None)

    def seat_of(self, id: str | None) -> int | None:
        return _seat_of(self.seats, id)

    def score_of(self, id: str) -> Score | None:
        member = self.member(id)
        return next((s for s in self.scores if member and s.name == member.name), None)

    def names_of(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(member.name for member in map(self.member, ids) if member)

    def others_who_are_there(self, id: str) -> tuple[Member, ...]:
        """The other players who could agree to something now."""
        return tuple(member for member in self.people if member.attentive and member.id != id)

    @property
    def people(self) -> tuple[Member, ...]:
        """The seats that laptops and phones hold."""
        return tuple(member for member in self.seats if member.bot is None)

    @property
    def origin(self) -> str:
        """The id that it was first opened with, which stays however often it is restored."""
        return self.restored_from or self.id

    @property
    def keeps_newcomers_out(self) -> bool:
        """A lock from hours ago must not keep a table's only player apart from everyone else."""
        return self.locked and not self.tentative

    @property
    def may_race_soon(self) -> bool:
        """From the countdown to the win. Only then must clocks be known closely."""
        return self.phase is Phase.PLAYING or self.deal_at is not None

    @property
    def rules_to_deal(self) -> Rules:
        """An earlier release would take any other game for Classic, and misplay it."""
        return Rules.CLASSIC if any(member.is_outdated for member in self.seats) else self.rules

    @property
    def has_child(self) -> bool:
        return any(member.child for member in self.seats)

    @property
    def bot_level(self) -> Level:
        """Of a bot that nobody chose."""
        return Level.GENTLE if self.has_child else Level.NORMAL

    @property
    def games(self) -> int:
        """How many were won here."""
        return sum(score.wins for score in self.scores)

    @property
    def opener(self) -> int:
        """The seat that opens: the one picked, else a young child's, else the first."""
        picked = self.seat_of(self.youngest)
        child = next((seat for seat, member in enumerate(self.seats) if member.child), 0)
        return child if picked is None else picked


class Setup(Struct, frozen=True, kw_only=True):
    """What is fixed at the deal."""

    id: Id
    commitment: Secret  # the seed's hash
    seats: Annotated[tuple[Member, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    first: SeatNumber
    roster: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_SEATS)]  # who votes
    scores: tuple[Score, ...] = ()  # before this game
    forked_from: tuple[Id, ...] = ()
    forked_at: Count = 0  # the moves that it inherited
    forked_by: Names = ()
    match: Match = Match()  # before this game
    rules: Rules = Rules.CLASSIC

    def __post_init__(self) -> None:
        clean_names(self, "forked_by")
        ids = {member.id for member in self.seats}
        if self.first >= len(self.seats) or len(ids) < len(self.seats) or {*self.roster} - ids:
            raise ValueError("the opener and the roster must be seats of this game")

    def seat_of(self, id: str) -> int | None:
        return _seat_of(self.seats, id)

    def is_quorum(self, ids: Iterable[str], host: str | None = None) -> bool:
        """More than half of the roster, or exactly half with the host."""
        held = {*ids} & {*self.roster}
        return 2 * len(held) + (host in held) > len(self.roster)
