"""Gives up to three awards for a finished game, each to a different player.

The awards follow only from the game's setup and its public events. Every screen is sent those from
the deal on, however late the screen joins, so all the screens at a table give the same awards.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.cards import Figure
from engine.events import (
    AnyRace,
    Caught,
    Cause,
    Dealt,
    Drew,
    Event,
    Played,
    Raced,
    TwinsRaced,
    Won,
)
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import units
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.words import labelled
from net.model.table import Setup

MAX_AWARDS = 3
SMALLEST_COMEBACK = 3  # A hand must shrink by this many cards to count as a comeback.
FEWEST_RACES_UNBEATEN = 2


class AwardKind(StrEnum):
    """What an award is for. If there is a choice, an earlier kind is given before a later one."""

    QUICKEST_SLAP = auto()
    BEST_COMEBACK = auto()
    MOST_CATCHES = auto()
    MOST_TWINS = auto()
    ONE_CARD_LEFT = auto()
    NO_RACE_LOST = auto()
    MOST_GORILLAS = auto()
    MOST_LUCKY_DRAWS = auto()
    MOST_CARDS_LAID = auto()


_TITLES = {
    # Translators: this and the next eight are the titles of awards, of 18 letters at most.
    AwardKind.QUICKEST_SLAP: N_("Quickest slap"),
    AwardKind.BEST_COMEBACK: N_("Best comeback"),
    AwardKind.MOST_CATCHES: N_("Sharpest eyes"),
    AwardKind.MOST_TWINS: N_("Most twins won"),
    AwardKind.ONE_CARD_LEFT: N_("So close"),
    AwardKind.NO_RACE_LOST: N_("Never too slow"),
    AwardKind.MOST_GORILLAS: N_("Most gorillas"),
    AwardKind.MOST_LUCKY_DRAWS: N_("Luckiest draws"),
    AwardKind.MOST_CARDS_LAID: N_("Most cards laid"),
}


class Feat(NamedTuple):
    """Something that one seat did in a game, and that could earn an award."""

    kind: AwardKind
    seat: int
    amount: int  # Milliseconds, cards or times, as suits the kind.
    down_to: int = 0  # A comeback took a hand from `amount` cards down to this many.


class Award(NamedTuple):
    """An award, worded for one screen."""

    title: str
    name: str
    face: Figure
    detail: str  # The figure that earned the award, or "" if a young child would be shown a time.

    @property
    def in_one_line(self) -> str:
        return labelled(self.title, f"{self.name} ({self.detail})" if self.detail else self.name)


def awards(state: TableState) -> list[Award]:
    """Return the awards of the game that has just been won, with those of people first."""
    if (setup := state.scene.setup) is None:
        return []
    for_child = bool(state.me and state.me.child)
    return [
        Award(
            _(_TITLES[feat.kind]),
            state.seats[feat.seat].name,
            state.faces[feat.seat],
            _detail(feat, for_child),
        )
        for feat in awarded_feats(setup, state.effects.events, state.scene.bot_won)
    ]


def awarded_feats(setup: Setup, events: Sequence[Event], bot_won: str | None) -> list[Feat]:
    """Choose among the game's feats, so that the awards reach as many people as they can.

    Young children come first, then the people who did not win, then the winner, and bots last.
    """
    if not (events and isinstance(events[0], Dealt) and isinstance(won := events[-1], Won)):
        return []  # Without the whole game, nobody can be called the best at anything.
    ranks = {kind: rank for rank, kind in enumerate(AwardKind)}

    def is_bots(feat: Feat) -> bool:
        return bool(setup.seats[feat.seat].bot or setup.seats[feat.seat].is_a_program)

    def merit(choice: tuple[Feat, ...]) -> tuple[int, ...]:
        people = [feat.seat for feat in choice if not is_bots(feat)]
        children = sum(setup.seats[seat].child for seat in people)
        others = sum(seat != won.seat for seat in people)
        rank_for_people = sum(ranks[feat.kind] for feat in choice if not is_bots(feat))
        rank_for_all = sum(ranks[feat.kind] for feat in choice)
        return len(people), children, others, -rank_for_people, len(choice), -rank_for_all

    found = _feats(setup, events, won, bot_won)
    choices = (
        choice
        for count in range(MAX_AWARDS + 1)
        for choice in combinations(found, count)
        if len({feat.seat for feat in choice}) == len({feat.kind for feat in choice}) == count
    )
    return sorted(max(choices, key=merit), key=lambda feat: (is_bots(feat), ranks[feat.kind]))


def _feats(setup: Setup, events: Sequence[Event], won: Won, bot_won: str | None) -> list[Feat]:
    """List every feat of the game. A record that two seats share is nobody's feat."""
    races = [event for event in events if isinstance(event, Raced)]
    plays = [event for event in events if isinstance(event, Played)]
    sizes = _hand_sizes(events)
    tallies = {
        AwardKind.MOST_CATCHES: (each.seat for each in events if isinstance(each, Caught)),
        AwardKind.MOST_TWINS: (each.winner for each in events if isinstance(each, TwinsRaced)),
        AwardKind.MOST_GORILLAS: (p.seat for p in plays if p.card.figure is Figure.GORILLA),
        AwardKind.MOST_LUCKY_DRAWS: _lucky_drawers(events),
        AwardKind.MOST_CARDS_LAID: (play.seat for play in plays),
    }
    found = [*_best_comeback(sizes)]
    for kind, seats in tallies.items():
        counts = Counter(seat for seat in seats if seat is not None)
        found += (Feat(kind, seat, counts[seat]) for seat in _sole_leader(counts))
    for seat, held in enumerate(sizes):
        if seat != won.seat and 1 in held:
            found.append(Feat(AwardKind.ONE_CARD_LEFT, seat, 1))
        slaps = sum(seat in race.arrival for race in races)
        if slaps >= FEWEST_RACES_UNBEATEN and all(_slapped_in_time(seat, race) for race in races):
            found.append(Feat(AwardKind.NO_RACE_LOST, seat, slaps))
    # Events do not say which cards a stand-in played, so its seat keeps only its player's slaps.
    stood_in = {seat for race in races for seat in race.stand_ins}
    stood_in |= {seat for seat, member in enumerate(setup.seats) if member.has_stand_in}
    stood_in |= {won.seat} if bot_won else set()
    return [*_quickest_slap(setup, events), *(feat for feat in found if feat.seat not in stood_in)]


def _slapped_in_time(seat: int, race: Raced) -> bool:
    """Whether the seat beat the gorilla. The one seat that laid the gorilla had no need to slap.

    If several seats did not slap, only one of them loses, but any of them may have been too slow.
    """
    is_only_one_missing = race.times_ms.count(None) == 1
    return seat != race.loser and (seat in race.arrival or is_only_one_missing)


def _sole_leader(amounts: Mapping[int, int]) -> list[int]:
    """Return a list of the seat with the highest amount, which is empty if there is a tie."""
    leaders = [seat for seat, amount in amounts.items() if amount == max(amounts.values())]
    return leaders if len(leaders) == 1 else []


def _quickest_slap(setup: Setup, events: Sequence[Event]) -> Iterator[Feat]:
    """Yield the game's quickest slap, in whole milliseconds and with no head start taken off.

    Nothing is yielded if another seat was as quick, or if that slap was a stand-in's.
    """
    slaps = [
        (round(time + setup.seats[seat].head_start.ms), seat, race)
        for race in events
        if isinstance(race, AnyRace)
        for seat, time in enumerate(race.times_ms)
        if time is not None
    ]
    best = min((ms for ms, _seat, _race in slaps), default=0)
    quickest = {
        None if isinstance(race, Raced) and seat in race.stand_ins else seat
        for ms, seat, race in slaps
        if ms == best
    }
    if len(quickest) == 1 and (seat := quickest.pop()) is not None:
        yield Feat(AwardKind.QUICKEST_SLAP, seat, best)


def _best_comeback(sizes: Sequence[Sequence[int]]) -> Iterator[Feat]:
    """Yield the biggest fall from a hand that had grown since the deal, to the hand at the end."""
    falls = {seat: max(held) - held[-1] for seat, held in enumerate(sizes) if max(held) > held[0]}
    for seat in _sole_leader(falls):
        if falls[seat] >= SMALLEST_COMEBACK:
            yield Feat(AwardKind.BEST_COMEBACK, seat, max(sizes[seat]), sizes[seat][-1])


def _hand_sizes(events: Sequence[Event]) -> list[list[int]]:
    """For each seat, list every size that its hand had, from the deal to the end."""
    sizes: list[list[int]] = []
    for event in events:
        match event:
            case Dealt(_first, hands):
                sizes = [[len(hand)] for hand in hands]
            case Played(seat):
                sizes[seat].append(sizes[seat][-1] - 1)
            case Drew(seat, cards):
                sizes[seat].append(sizes[seat][-1] + len(cards))
    return sizes


def _lucky_drawers(events: Sequence[Event]) -> Iterator[int]:
    """Yield the seat of each draw whose card was laid at once."""
    for pair in pairwise(events):
        match pair:
            case Drew(drawer, _cards, Cause.STUCK), Played(seat) if seat == drawer:
                yield seat


def _detail(feat: Feat, for_child: bool) -> str:
    count = feat.amount
    match feat.kind:
        case AwardKind.QUICKEST_SLAP:
            return "" if for_child else units.milliseconds(count)
        case AwardKind.BEST_COMEBACK:
            # Translators: the cards in a hand, at its biggest and at the end. 18 letters at most.
            return _("Cards: {most} to {last}").format(most=count, last=feat.down_to)
        case AwardKind.ONE_CARD_LEFT:
            return _("Down to one card")
        case AwardKind.MOST_CATCHES:
            text = ngettext("{count} catch", "{count} catches", count)
        case AwardKind.MOST_TWINS | AwardKind.NO_RACE_LOST:
            text = ngettext("{count} race", "{count} races", count)
        case _:
            text = ngettext("{count} card", "{count} cards", count)
    return text.format(count=count)
