"""The public facts about a table and its game, of which everyone at the table holds a copy."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from engine.bots import Level
from engine.game import Rules
from engine.rules import MAX_SEATS, MIN_SEATS
from net.model.fields import (
    Contact,
    Count,
    Id,
    IdOrEmpty,
    Names,
    SeatNumber,
    Seconds,
    Secret,
    clean_names,
)
from net.model.levels import LevelNumber
from net.model.member import Member
from net.model.options import MatchWins, TableOptions

MAX_SPECTATORS = 64
REMEMBERED_GAME_ENDS = 16
MAX_DEPARTED = 32
MAX_MATCH_GAMES = 64
MAX_REQUESTS = MAX_SEATS + 1  # There can be one to stop the game, and one to remove each player.
MAX_SPLIT_RESULTS = 4

MatchWinners = Annotated[tuple[Id, ...], Meta(max_length=MAX_MATCH_GAMES)]


class Phase(StrEnum):
    """Whether a table shows its lobby, a running game, or the result of its last game."""

    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


def _seat_of(seats: tuple[Member, ...], id: str | None) -> int | None:
    return next((seat for seat, member in enumerate(seats) if member.id == id), None)


class Score(Struct, frozen=True):
    """One player's totals, with the name that they had when they last played."""

    name: str
    games: Count = 0
    wins: Count = 0
    races_lost: Count = 0
    fastest_ms: Seconds | None = None  # The quickest slap, with no head start taken off.
    id: IdOrEmpty = ""  # At a table, this is `Member.score_id`. In the standings, it is a person's.

    def __post_init__(self) -> None:
        clean_names(self, "name")


class GameEnd(Struct, frozen=True):
    """Proof that a game was won or stopped: a host publishes a game's seed only at its end."""

    game: Id  # The `Setup.id` of the game, which tells its forks apart.
    seed: Secret
    forked_at: Count = 0  # See `Setup.forked_at`.
    stopped: bool = False


GameEnds = Annotated[tuple[GameEnd, ...], Meta(max_length=REMEMBERED_GAME_ENDS)]


def with_game_end(ends: GameEnds, end: GameEnd) -> GameEnds:
    return (*(other for other in ends if other != end), end)[-REMEMBERED_GAME_ENDS:]


class Match(Struct, frozen=True):
    """A series of games that lasts until someone has `to` wins. If `to` is 0, there is no match."""

    to: MatchWins = 0
    winners: MatchWinners = ()  # The `Score.id` of each game's winner, oldest first.

    @property
    def champion(self) -> str | None:
        return next((id for id in self.winners if self.winners.count(id) >= self.to), None)

    @property
    def is_under_way(self) -> bool:
        return bool(self.ongoing().winners)

    def ongoing(self) -> "Match":
        """This match, or a new one of the same length if this match has its champion."""
        return Match(self.to) if self.champion else self

    def won_by(self, *ids: str) -> "Match":
        return Match(self.to, (*self.winners, *ids)[-MAX_MATCH_GAMES:]) if self.to else self


class Request(Struct, frozen=True, omit_defaults=True):
    """A player's request to stop the game or to remove a player, which waits for an answer."""

    by: Id
    remove: Id | None = None  # With None, the request is to stop the game.
    declined_by: Annotated[tuple[Id, ...], Meta(max_length=MAX_SEATS)] = ()


class SplitResult(Struct, frozen=True):
    """The result of a game from which a player was missing, and which may have another ending.

    When the two sides of a split meet again, each adds the other's result to its standings.
    """

    commitment: Secret
    deal: Id  # The id that the game had at its deal.
    game: Id  # The id of the fork that ended like this.
    scores: Annotated[tuple[Score, ...], Meta(max_length=MAX_SEATS)]  # These have persons' ids.


SplitResults = Annotated[tuple[SplitResult, ...], Meta(max_length=MAX_SPLIT_RESULTS)]


class OtherTable(Struct, frozen=True, kw_only=True):
    """Another table that the players may want to move to, as when the network split a game."""

    id: Id
    names: Names  # The people at that table whom the screens should name.
    contact: Contact  # Where that table's host listens.
    phase: Phase | None  # None means that the game at that table is waiting for players.
    commitment: Secret | None  # The commitment of that table's running game.

    def __post_init__(self) -> None:
        clean_names(self, "names")


class Table(Struct, frozen=True, kw_only=True):
    """Who is at a table, with its options and scores. Only the host changes it."""

    # The manual promises these seven keys to programs that watch a table.
    id: Id
    name: str | None
    host: Id
    phase: Phase = Phase.LOBBY
    # While a game runs, these are its seats. Between games, they are those of the next deal.
    seats: Annotated[tuple[Member, ...], Meta(max_length=MAX_SEATS)] = ()
    spectators: Annotated[tuple[Member, ...], Meta(max_length=MAX_SPECTATORS + MAX_SEATS)] = ()
    scores: tuple[Score, ...] = ()

    options: TableOptions = TableOptions()
    # The level of a table for playing alone. It is cleared if the player changes the bots by hand.
    level: LevelNumber | None = None
    youngest: Id | None = None  # The player who was picked to open.
    # The table is called after this player until they leave. A change of host changes nothing.
    first_player: Id | None = None
    match_winners: MatchWinners = ()
    earlier_games: Count = 0  # The games that were won before a new match cleared the scores.
    game_ends: GameEnds = ()  # The ends of the latest games at this table, oldest first.
    split_results: SplitResults = ()

    deal_at: Seconds | None = None  # When the countdown ends, on the host's clock.
    deal_failed_by: Names = ()  # The players who did not get their share of the last deal.
    commitment: Secret | None = None  # The commitment of the running game.
    paused_by: Id | None = None
    requests: Annotated[tuple[Request, ...], Meta(max_length=MAX_REQUESTS)] = ()  # Oldest first.
    waiting_for: tuple[Id, ...] = ()  # The players without whom the game cannot go on.
    # The table at which players who dropped out are playing on.
    other_table: OtherTable | None = None

    # The members who have left are kept as they were, so that they get their name and animal back.
    departed: Annotated[tuple[Member, ...], Meta(max_length=MAX_DEPARTED)] = ()
    # A locked table lets these ids back in.
    known_ids: Annotated[tuple[Id, ...], Meta(max_length=MAX_DEPARTED)] = ()

    restored_from: Id | None = None  # See `origin`.
    # The table was restored from disk, and no second player has come yet.
    just_restored: bool = False
    # This counts arrivals and choices, to tell which of two copies of the table is later.
    revision: Count = 0

    def __post_init__(self) -> None:
        clean_names(self, "name")

    def member(self, id: str | None) -> Member | None:
        return next((member for member in self.seats + self.spectators if member.id == id), None)

    def seat_of(self, id: str | None) -> int | None:
        return _seat_of(self.seats, id)

    def score_of(self, id: str) -> Score | None:
        return next((score for score in self.scores if score.id == id), None)

    def wins_in(self, match: Match) -> list[tuple[str, int]]:
        """The name of each player who has won a game of the match, with their wins, best first."""
        scores = ((self.score_of(id), wins) for id, wins in Counter(match.winners).most_common())
        return [(score.name, wins) for score, wins in scores if score]

    def names_of(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(member.name for member in map(self.member, ids) if member)

    def request(self, remove: str | None) -> Request | None:
        """The request to remove that member, or with None, the request to stop the game."""
        return next((request for request in self.requests if request.remove == remove), None)

    def who_can_answer(self, asker: str) -> tuple[Member, ...]:
        """The other players for whose answer a request would wait."""
        return tuple(member for member in self.people if member.can_answer and member.id != asker)

    def has_a_player_on(self, laptop: str) -> bool:
        """Whether that laptop has a seat, or has a phone with one."""
        return any(member.laptop == laptop for member in self.people)

    def name_for(self, laptop: str) -> str | None:
        """What screens call that laptop: its player's name, or else that of its first phone."""
        own = self.member(laptop)
        phones = (member for member in self.people if member.device.phone_of == laptop)
        member = own if own in self.seats else next(phones, own)
        return member.name if member else None

    @property
    def people(self) -> tuple[Member, ...]:
        """The seated members who are not bots."""
        return tuple(member for member in self.seats if member.bot is None)

    @property
    def known_by(self) -> str | None:
        """The name after which screens call the table."""
        first = (m.name for m in (*self.seats, *self.departed) if m.id == self.first_player)
        return next(first, None) or self.name_for(self.host)

    @property
    def is_deserted(self) -> bool:
        """Whether a game is running, but all of its players have left or have long been away."""
        gone = (member.has_left or member.attendance.long_gone for member in self.people)
        return self.phase is Phase.PLAYING and all(gone)

    @property
    def match(self) -> Match:
        return Match(self.options.match_wins, self.match_winners)

    @property
    def origin(self) -> str:
        """The id that the table was first opened with. A restored table gets a new `id`."""
        return self.restored_from or self.id

    @property
    def keeps_newcomers_out(self) -> bool:
        """Whether the lock is in force.

        A restored table's lock waits for a second player, or its first player might be left alone.
        """
        return self.options.locked and not self.just_restored

    @property
    def may_race_soon(self) -> bool:
        """True from the countdown to the win, when guests must know the host's clock precisely."""
        return self.phase is Phase.PLAYING or self.deal_at is not None

    @property
    def has_child(self) -> bool:
        return any(member.child for member in self.seats)

    @property
    def bot_level(self) -> Level:
        """The level of a bot for which no player chose one, such as a stand-in."""
        return Level.GENTLE if self.has_child else Level.NORMAL

    @property
    def games(self) -> int:
        """How many games were won at this table."""
        return self.earlier_games + sum(score.wins for score in self.scores)

    @property
    def opener(self) -> int:
        """The seat that opens: the one picked as youngest, else a young child's, else the first."""
        picked = self.seat_of(self.youngest)
        child = next((seat for seat, member in enumerate(self.seats) if member.child), 0)
        return child if picked is None else picked


class Setup(Struct, frozen=True, kw_only=True):
    """The facts about one game that are fixed at its deal, or when it is forked."""

    id: Id
    commitment: Secret  # The hash of the seed. A fork keeps it, and gets a new `id`.
    seats: Annotated[tuple[Member, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    first: SeatNumber  # The seat that opens the game.
    # For each seat, the member id of the laptop that holds its share. A bot's seat has None.
    laptops: Annotated[tuple[Id | None, ...], Meta(max_length=MAX_SEATS)] = ()
    # The laptops that vote: all of them at the deal, and after a fork, those that went on.
    roster: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    scores: tuple[Score, ...] = ()  # The table's scores before this game.
    earlier_games: Count = 0  # See `Table.earlier_games`.
    forked_from: tuple[Id, ...] = ()  # The earlier ids of this game, oldest first.
    forked_at: Count = 0  # How many moves had been made when the game was last forked.
    forked_by: Names = ()  # The players who chose to go on when the game was last forked.
    match: Match = Match()  # The match before this game.
    rules: Rules = Rules.CLASSIC
    level: LevelNumber | None = None  # See `Table.level`.

    def __post_init__(self) -> None:
        clean_names(self, "forked_by")
        ids = {member.id for member in self.seats}
        if self.first >= len(self.seats) or len(ids) < len(self.seats):
            raise ValueError("the seats must differ, and the opener must be one of them")

    def seat_of(self, id: str) -> int | None:
        return _seat_of(self.seats, id)

    @property
    def deal(self) -> str:
        """The id that the game had at its deal, which all of its forks share."""
        return (*self.forked_from, self.id)[0]

    @property
    def games(self) -> int:
        """How many games were won at the table before this game."""
        return self.earlier_games + sum(score.wins for score in self.scores)

    def voters_for(self, seats: Iterable[int]) -> set[str]:
        """The member ids of the laptops that hold the shares of these seats."""
        laptop_of = dict(enumerate(self.laptops))
        return {laptop for seat in seats if (laptop := laptop_of.get(seat))}

    def is_quorum(self, voters: Iterable[str], host: Iterable[str] = ()) -> bool:
        """Whether `voters` are more than half of the roster, or exactly half with the host.

        `host` holds the ids under which the host votes. An election has no host, and leaves it
        empty.
        """
        held = {*voters} & {*self.roster}
        has_the_host = not held.isdisjoint(host)
        return 2 * len(held) + has_the_host > len(self.roster)
