"""Counts a game's wins, lost races and fastest slaps."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from engine.events import AnyRace, Event, Raced, Won
from net.model.identity import id_for_name
from net.model.table import Score, Setup


def tally(setup: Setup, events: Sequence[Event], bot_won: str | None = None) -> tuple[Score, ...]:
    """Each seat's score for this one game. A stand-in's slaps do not count for its player.

    If a stand-in won for a player who had left or stepped away, `bot_won` is its name, and the win
    goes to an extra score under that name.
    """
    wins, lost = [0] * len(setup.seats), [0] * len(setup.seats)
    slaps = reaction_times(setup, events)
    for event in events:
        match event:
            case Won(seat):
                wins[seat] += bot_won is None
            case Raced(loser, stand_ins=stand_ins):
                lost[loser] += loser not in stand_ins
    seats = tuple(
        Score(
            member.name, 1, wins[seat], lost[seat], min(slaps[seat], default=None), member.score_id
        )
        for seat, member in enumerate(setup.seats)
    )
    return seats if bot_won is None else (*seats, Score(bot_won, 1, 1, id=id_for_name(bot_won)))


def scores_by_person(setup: Setup, events: Sequence[Event], bot_won: str | None) -> list[Score]:
    """This game's scores for the standings, under each person's own name and id, without bots."""
    seats = zip(setup.seats, tally(setup, events, bot_won), strict=False)
    # Of two new people with one name, the standings give the plain name to the first, as tables do.
    in_order = sorted(seats, key=lambda seat: seat[0].given_name is not None)
    scores = (replace(score, name=m.own_name, id=m.person) for m, score in in_order if m.person)
    return one_each(scores, lambda id: id)


def one_each(scores: Iterable[Score], person_of: Callable[[str], str]) -> list[Score]:
    """One game's scores with only the best seat of anyone who had two, on two screens."""
    best: dict[str, Score] = {}
    for score in scores:
        person = person_of(score.id)
        best[person] = max(best.get(person, score), score, key=lambda each: each.wins)
    return [*best.values()]


def reaction_times(setup: Setup, events: Iterable[Event]) -> list[list[float]]:
    """For each seat, its player's slap times in milliseconds, with no head start taken off."""
    slaps: list[list[float]] = [[] for _ in setup.seats]
    for race in (event for event in events if isinstance(event, AnyRace)):
        stand_ins = race.stand_ins if isinstance(race, Raced) else ()
        for seat, time in enumerate(race.times_ms):
            if time is not None and seat not in stand_ins:
                slaps[seat].append(round(time + setup.seats[seat].head_start.ms, 1))
    return slaps


def added(before: Score, game: Score) -> Score:
    """The sum of two scores, with the name and the id of `game`."""
    slaps = [time for time in (before.fastest_ms, game.fastest_ms) if time is not None]
    return Score(
        game.name,
        before.games + game.games,
        before.wins + game.wins,
        before.races_lost + game.races_lost,
        min(slaps, default=None),
        game.id,
    )


def summed(scores: Iterable[Score]) -> list[Score]:
    """Add up the scores that have the same id. Each sum has the latest name."""
    sums: dict[str, Score] = {}
    for score in scores:
        sums[score.id] = added(sums.get(score.id, Score(score.name)), score)
    return [*sums.values()]
