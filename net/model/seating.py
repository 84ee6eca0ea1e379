"""The rules for changing a table's seats, options and scores. No function changes its argument."""

from collections.abc import Callable, Container, Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, Level
from engine.events import Event
from engine.game import Rules
from engine.rules import MAX_SEATS, MIN_SEATS
from net.model.actions import (
    AddBot,
    Denial,
    SeatAction,
    SetBotLevel,
    SetChild,
    SetHeadStart,
    SetOption,
    SetYoungest,
)
from net.model.faces import face_of, with_face
from net.model.fields import MAX_COUNT, new_id
from net.model.head_starts import after_a_game
from net.model.levels import animals_at, bots_at
from net.model.member import CHILD_HEAD_START_MS, Member, Presence
from net.model.names import numbered
from net.model.options import CHANGEABLE_IN_A_GAME, TableOptions, revised, with_value
from net.model.returning import forgotten, kept_names, remembered, with_scores_updated
from net.model.scores import added, scores_by_person, tally
from net.model.shares import commitment_to
from net.model.table import (
    MAX_SPECTATORS,
    MAX_SPLIT_RESULTS,
    GameEnd,
    Match,
    Phase,
    Score,
    Setup,
    SplitResult,
    Table,
    with_game_end,
)

MAX_SCORES = 64
# A score that a guest brings may count this many games or races, so that no later sum can pass
# `MAX_COUNT`.
MAX_BROUGHT_COUNT = 10_000


class Refused(Exception):
    """The table does not allow an action. The host sends `reason` to the member who asked."""

    def __init__(self, reason: Denial) -> None:
        super().__init__(reason)
        self.reason = reason


def updated(table: Table, id: str, update: Callable[[Member], Member]) -> Table:
    """The table, with `update` applied to the member who has that id, if they are at it."""

    def each(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(update(member) if member.id == id else member for member in members)

    return replace(table, seats=each(table.seats), spectators=each(table.spectators))


def changed(table: Table, id: str, **changes: Any) -> Table:
    """The table, with these fields changed in the member who has that id."""
    return updated(table, id, lambda member: replace(member, **changes))


def with_attendance(table: Table, id: str, **changes: Any) -> Table:
    return updated(table, id, lambda member: member.with_attendance(**changes))


def with_device(table: Table, id: str, **changes: Any) -> Table:
    return updated(table, id, lambda member: member.with_device(**changes))


def without(table: Table, id: str) -> Table:
    def each(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(member for member in members if member.id != id)

    return replace(table, seats=each(table.seats), spectators=each(table.spectators))


def headcount(table: Table) -> int:
    """How many people will have a seat at the next deal, as far as anyone can tell."""
    seated = sum(member.is_expected for member in table.people)
    return seated + sum(member.wants_seat for member in table.spectators)


def admitted(table: Table, member: Member, spectate: bool) -> Table:
    """Add a person to the table, or raise `Refused` if it is full.

    If every seat is taken, a bot gives its seat up. During a game, a person who wants a seat is a
    spectator until the next deal.
    """
    table = without(table, member.id)
    is_full = len(table.spectators) >= MAX_SPECTATORS if spectate else headcount(table) >= MAX_SEATS
    if is_full:
        raise Refused(Denial.TABLE_FULL)
    is_spectator = spectate or table.phase is Phase.PLAYING
    member = replace(_named(table, member), wants_seat=is_spectator and not spectate)
    member = member.with_attendance(stepped_away=False)
    if is_spectator:
        return replace(table, spectators=(*table.spectators, member))
    return _seated(table, member)


def renamed(table: Table, id: str, name: str) -> Table:
    """The table, with the member who has that id called `name`, numbered if it is taken."""

    def rename(member: Member) -> Member:
        if member.own_name == name:
            return member
        return _named(without(table, id), replace(member, name=name, given_name=None))

    return updated(table, id, rename)


def _named(others: Table, member: Member) -> Member:
    """The member with a name that is free. They keep any number that they had, if they can."""
    taken = taken_names(forgotten(others, member.id))
    if numbered(member.name, taken) == member.name:
        return member
    name = numbered(member.own_name, taken)
    return replace(
        member, name=name, given_name=None if name == member.own_name else member.own_name
    )


def is_believable(score: Score) -> bool:
    """Whether a score that a guest has sent could be real."""
    return max(score.games, score.races_lost) <= MAX_BROUGHT_COUNT and score.wins <= score.games


def with_score(table: Table, id: str, brought: Score) -> Table:
    """Give a member the score from their last table, which is merging into this table.

    If they have played at least as many games at this table, they keep the score that they have
    here.
    """
    member, here = table.member(id), table.score_of(id)
    if not (member and is_believable(brought)) or table.phase is Phase.PLAYING:
        return table
    if here and here.games >= brought.games:
        return table
    others = (score for score in table.scores if score is not here)
    return replace(table, scores=(*others, replace(brought, name=member.name, id=id))[-MAX_SCORES:])


def may_be_removed(table: Table, member: Member) -> bool:
    """During a game, neither a bot nor a spectator whose phones are playing may be removed."""
    serves_phones = member in table.spectators and table.has_a_player_on(member.id)
    return table.phase is not Phase.PLAYING or not (member.bot or serves_phones)


def with_seat_wanted(table: Table, id: str, sit: bool) -> Table:
    """Seat the member with this id, or, with `sit` false, make them a spectator."""
    member, seated = table.member(id), table.seat_of(id) is not None
    if member is None or sit == (seated or member.wants_seat):
        return table
    # Nobody leaves a seat during a game. The last player cannot either, since a table needs a host.
    if seated and (table.phase is Phase.PLAYING or len(table.people) == 1):
        raise Refused(Denial.NOT_NOW)
    return admitted(table, member, spectate=not sit)


def with_seat_action(table: Table, action: SeatAction, rng: Random) -> Table:
    """Apply an action that adds a bot or changes one seat. Raises `Refused`."""
    if isinstance(action, AddBot):
        if len(table.seats) == MAX_SEATS:
            raise Refused(Denial.TABLE_FULL)
        level = Level.GENTLE if table.has_child else action.level
        return _with_seat(replace(table, level=None), _bot(table, level, rng))
    seat = table.seat_of(action.member)
    if seat is None:
        raise Refused(Denial.NOT_SEATED)
    member = table.seats[seat]
    match action:
        case SetBotLevel(id, level) if member.bot:
            if level is not member.bot:
                table = replace(table, level=None)
            return _with_level(table, id, level)
        case SetYoungest(id):
            return replace(table, youngest=id)
        case SetHeadStart(id, ms):
            by_hand = ms if member.child else 0
            start = replace(member.head_start, ms=ms, set_by_hand_ms=by_hand, adjusts_itself=False)
            return changed(table, id, head_start=start)
        case SetChild(id, on) if not member.bot:
            start = member.head_start
            by_hand = start.set_by_hand_ms if member.child else start.ms
            ms, kept = (CHILD_HEAD_START_MS, by_hand) if on else (by_hand, 0)
            start = replace(start, ms=ms, set_by_hand_ms=kept, adjusts_itself=on)
            table = changed(table, id, child=on, head_start=start)
            youngest = id if on else None if table.youngest == id else table.youngest
            return replace(_with_gentle_bots(table) if on else table, youngest=youngest)
    raise Refused(Denial.NOT_NOW)


def with_option(table: Table, choice: SetOption) -> Table:
    """Apply a player's choice of one option. Raises `Refused`."""
    if table.phase is Phase.PLAYING and choice.name not in CHANGEABLE_IN_A_GAME:
        raise Refused(Denial.NOT_NOW)
    try:
        options = with_value(table.options, choice.name, choice.value)
    except ValueError:
        raise Refused(Denial.NOT_NOW) from None
    if choice.name == "rules":
        host = table.host if choice.while_hosting else None
        options = replace(options, rules_while_hosted_by=host)
    if choice.name == "locked":  # A lock that is set now must work at once.
        table = replace(table, just_restored=False)
    return table if options == table.options else with_options(table, revised(options))


def with_options(table: Table, options: TableOptions) -> Table:
    """The table with these options, and with its match and rules brought into line with them.

    A match whose length changes keeps its wins, unless the match is switched off or someone already
    has enough wins for the new length.
    """
    if options.match_wins != table.options.match_wins:
        match = Match(options.match_wins, table.match.ongoing().winners).ongoing()
        if table.match.is_under_way and not match.winners:  # The players were told that wins go.
            table = replace(table, scores=(), earlier_games=table.games)
        table = replace(table, match_winners=match.winners)
    if options.rules_while_hosted_by not in (None, table.host):
        # Rules that were chosen only for as long as another laptop hosts give way to our host's.
        host = table.host if table.options.rules_while_hosted_by == table.host else None
        rules = table.options.rules if host else Rules.CLASSIC
        options = revised(replace(options, rules=rules, rules_while_hosted_by=host))
    return replace(table, options=options)


def with_first_player(table: Table) -> Table:
    """The table, called after the player who has been there longest if its own has left."""
    staying = (m for m in (*table.people, *table.departed) if m.seat_order and not m.has_left)
    first = min(staying, key=lambda m: (m.id != table.first_player, m.seat_order), default=None)
    return (
        replace(table, first_player=first.id) if first and first.id != table.first_player else table
    )


def hosted_by(table: Table, host: str) -> Table:
    """The table under a new host, without the things that only the last host kept track of."""
    table = replace(table, deal_at=None, waiting_for=(), other_table=None)
    return with_options(replace(table, host=host), table.options)


def seats_for_deal(table: Table, rng: Random) -> tuple[Member, ...]:
    """The seats for a deal. Bots are added if there are fewer than three."""
    if table.level:
        table = _with_bots_of_level(table, table.level, rng)
    while len(table.seats) < MIN_SEATS:
        bot = _bot(table, table.bot_level, rng)
        table = _with_seat(table, replace(bot, makes_up_three=True))
    return table.seats


def cleared_for_a_new_match(table: Table) -> Table:
    """The table for a deal. If that deal begins a match, the scores start again from nothing."""
    if table.options.match_wins and not table.match.is_under_way:
        return replace(table, scores=(), earlier_games=table.games)
    return table


def in_play(table: Table, setup: Setup) -> Table:
    """The table while the game of this setup is running."""
    seats = tuple(table.member(member.id) or member for member in setup.seats)
    spectators = tuple(m for m in table.spectators if setup.seat_of(m.id) is None)
    return replace(
        table,
        phase=Phase.PLAYING,
        commitment=setup.commitment,
        level=setup.level,
        seats=seats,
        spectators=spectators,
        deal_at=None,
        deal_failed_by=(),
        requests=table.requests if table.commitment == setup.commitment else (),
        scores=setup.scores,
        earlier_games=setup.earlier_games,
        match_winners=setup.match.winners,
        just_restored=False,
    )


def resumed(table: Table, setup: Setup, me: str) -> Table:
    """The table of a saved game that member `me` resumes. Everyone else is marked as absent."""
    laptops_still_in = {m.laptop for m in table.people + table.spectators if not m.has_left}
    seats = []
    for seat, member in enumerate(table.seats):
        was_left_out_of_a_fork = setup.voters_for([seat]).isdisjoint(setup.roster)
        # A phone that quit while its laptop played on will not come back with that laptop.
        left_by_itself = member.has_left and member.laptop in laptops_still_in
        is_out = member.presence is Presence.REMOVED or was_left_out_of_a_fork or left_by_itself
        member = member if member.bot or member.id == me else member.dropped()
        seats.append(member.with_attendance(stand_in=is_out and not member.bot, long_gone=False))
    table = replace(table, seats=tuple(seats), paused_by=None, other_table=None, requests=())
    return sent_away(table, (member for member in table.spectators if member.id != me))


def forked(table: Table, setup: Setup) -> Table:
    """The table of a game that has just been forked. Bots stand in for the missing laptops."""
    seats = []
    for seat, member in enumerate(table.seats):
        is_a_phone_without_its_player = member.is_phone and (
            member.has_left or member.presence is Presence.ASLEEP
        )
        if member.bot is None and setup.voters_for([seat]).isdisjoint(setup.roster):
            member = member.dropped().with_attendance(stand_in=True)
        elif not is_a_phone_without_its_player:
            member = member.with_attendance(presence=Presence.HERE, long_gone=False)
        seats.append(member)
    return replace(table, seats=tuple(seats))


def without_its_host(table: Table, presence: Presence) -> Table:
    """The table as a guest knows it once the host's laptop has gone, with all of its phones."""
    for member in table.people + table.spectators:
        if member.laptop == table.host and not (member.is_phone and member.has_left):
            table = with_attendance(table, member.id, presence=presence)
    return table


def players_on(table: Table, setup: Setup, laptops: Container[str]) -> list[Member]:
    """The players whom a screen names when the game is waiting for these laptops.

    A laptop with a seat is named by its player, and any other by its phones that are still playing.
    """
    named = []
    for laptop in (voter for voter in setup.roster if voter in laptops):
        players = [m for m, on in zip(table.seats, setup.laptops, strict=False) if on == laptop]
        own = [member for member in players if not member.is_phone]
        named += own or [member for member in players if not member.has_left] or players
    return named


def reopened(table: Table, phase: Phase) -> Table:
    """The table after a game, with its seats made ready for the next deal.

    Absent players and the bots that made up three lose their seats. Spectators who were promised a
    seat get one.
    """
    for member in table.people:
        if not member.is_connected:
            table = remembered(table, member)
    here = (m for m in table.seats if not m.makes_up_three and m.is_connected)
    remaining = (m.with_attendance(stand_in=False, idle=False, missed_moves=False) for m in here)
    table = replace(table, phase=phase, commitment=None, seats=tuple(remaining))
    table = replace(table, paused_by=None, waiting_for=(), requests=())
    return with_promised_seats(table)


def with_promised_seats(table: Table) -> Table:
    """Between games, seat the spectators who were promised a seat, for as long as there is room."""
    for member in table.spectators:
        if member.wants_seat and len(table.people) < MAX_SEATS:
            table = _seated(without(table, member.id), member)
    return table


def alone_at(table: Table, me: str, id: str) -> Table:
    """A new table for member `me` alone. It keeps the options, the scores and the others' names."""
    others = [member for member in table.people + table.spectators if member.id != me]
    return replace(sent_away(table, others), id=id, restored_from=table.origin)


def sent_away(table: Table, members: Iterable[Member]) -> Table:
    """Take these members off the table, but remember them so that they can come back."""
    for member in members:
        table = without(remembered(table, member.dropped()), member.id)
    return table


def bot_that_won(table: Table, seat: int) -> str | None:
    """A name for the stand-in, if the winning seat's player has left or stepped away."""
    member = table.seats[seat]
    is_away = member.has_left or member.attendance.stepped_away
    return _bot_name(table, table.bot_level) if is_away else None


def won(
    table: Table, setup: Setup, events: Sequence[Event], seed: bytes, bot_won: str | None
) -> Table:
    """The table after this game's win, with new scores, head starts and match winners.

    They are all worked out from the `Setup`, which is fixed at the deal. So if a second host counts
    the same game again, it gets the same result.
    """
    for member in after_a_game(setup, events):
        table = changed(table, member.id, head_start=member.head_start)
    game = tally(setup, events, bot_won)
    scores = {score.id: score for score in setup.scores}
    for score in game:
        scores[score.id] = added(scores.pop(score.id, Score(score.name)), score)
    table = replace(
        table,
        earlier_games=setup.earlier_games,
        scores=tuple(scores.values())[-MAX_SCORES:],
        match_winners=setup.match.won_by(*(score.id for score in game if score.wins)).winners,
        game_ends=with_game_end(table.game_ends, GameEnd(setup.id, seed, setup.forked_at)),
    )
    if setup.forked_from or not all(member.is_connected for member in table.people):
        result = SplitResult(
            setup.commitment, setup.deal, setup.id, tuple(scores_by_person(setup, events, bot_won))
        )
        table = with_split_results(table, [result])
    # A split's result goes when the table forgets that game's end.
    recent = {commitment_to(end.seed) for end in table.game_ends}
    table = replace(
        table, split_results=tuple(r for r in table.split_results if r.commitment in recent)
    )
    return reopened(with_scores_updated(table), Phase.OVER)


def with_split_results(table: Table, results: Iterable[SplitResult]) -> Table:
    """The table, with any of these results that it lacks, if they are of its recent games."""
    known = {result.game for result in table.split_results}
    recent = {commitment_to(end.seed) for end in table.game_ends}
    lacking = (each for each in results if each.game not in known and each.commitment in recent)
    real = (each for each in lacking if all(s.games == 1 and is_believable(s) for s in each.scores))
    return replace(table, split_results=(*table.split_results, *real)[-MAX_SPLIT_RESULTS:])


def stopped(table: Table, setup: Setup, seed: bytes) -> Table:
    """The lobby after a game was stopped. It publishes the seed, as proof of the stop."""
    ends = with_game_end(table.game_ends, GameEnd(setup.id, seed, setup.forked_at, stopped=True))
    return replace(reopened(table, Phase.LOBBY), game_ends=ends)


def _seated(table: Table, member: Member) -> Table:
    """Give a person a seat. If every seat is taken, the last bot loses its seat."""
    if len(table.seats) == MAX_SEATS:
        table = without(table, next(m.id for m in reversed(table.seats) if m.bot))
    table = _with_seat(table, replace(member, wants_seat=False))
    table = replace(table, just_restored=table.just_restored and len(table.people) < 2)
    return _with_gentle_bots(table) if member.child else table


def _with_seat(table: Table, member: Member) -> Table:
    """Seat a member where they sat before, or else last, and give them an animal.

    A newcomer gets the animal of a former player only by asking for it, and only if that player
    did not choose it, or has quit or was removed.
    """
    reserved = []
    if not member.seat_order:
        former = [m for m in table.spectators + table.departed if m.seat_order]
        holding_on = [m for m in former if m.chose_their_face and not m.has_left]
        reserved = [m.face for m in former if m.face != member.face or m in holding_on]
        last = max((m.seat_order for m in (*table.seats, *former)), default=0)
        member = replace(member, seat_order=min(last + 1, MAX_COUNT))
    seats = sorted((*table.seats, member), key=lambda m: m.seat_order)
    return replace(table, seats=with_face(seats, member.id, member.face, reserved))


def with_wished_face(table: Table, id: str, face: str) -> Table:
    """Note the animal that a member asks for. If they have a seat, they get it or the next free."""
    table = changed(table, id, face=face, wished_face=face)
    seated = table.seat_of(id) is not None
    return replace(table, seats=with_face(table.seats, id, face)) if seated else table


def _with_bots_of_level(table: Table, level: int, rng: Random) -> Table:
    """Seat the two bots of a level in place of any other bots, unless they are seated already.

    The bots can be wrong after a game from an earlier release, or if the player has a new animal.
    """
    strengths = [bot.strength for bot in bots_at(level)]
    wanted = list(zip(strengths, animals_at(level, face_of(table.people[0])), strict=True))
    if wanted == [(member.bot, member.face) for member in table.seats if member.bot]:
        return table
    table = replace(table, seats=table.people)
    for strength, animal in wanted:
        table = _with_seat(table, replace(_bot(table, strength, rng), face=animal.value))
    return table


def _with_gentle_bots(table: Table) -> Table:
    if table.level:  # A level is the same for everyone who plays it.
        return table
    for member in table.seats:
        if member.bot not in (None, Level.GENTLE):
            table = _with_level(table, member.id, Level.GENTLE)
    return table


def _with_level(table: Table, id: str, level: Level) -> Table:
    return changed(table, id, bot=level, name=_bot_name(without(table, id), level))


def taken_names(table: Table) -> set[str]:
    return {member.name for member in table.seats + table.spectators} | kept_names(table)


def _bot(table: Table, level: Level, rng: Random) -> Member:
    return Member(id=new_id(rng), name=_bot_name(table, level), bot=level)


def _bot_name(table: Table, level: Level) -> str:
    names, taken = BOT_SETTINGS[level].names, taken_names(table)
    return next((name for name in names if name not in taken), None) or numbered(names[0], taken)
