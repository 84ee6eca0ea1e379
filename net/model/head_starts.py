"""Adjusts a young child's head start after each game, so that races with grown-ups are close."""

from collections.abc import Iterable, Sequence
from statistics import median

from engine.events import Event, Raced
from net.model.member import MAX_HEAD_START_MS, RECENT_SLAPS, Member
from net.model.scores import reaction_times
from net.model.table import Setup

STEP_MS = 10  # An adjusted head start is a multiple of this many milliseconds.


def after_a_game(setup: Setup, events: Iterable[Event]) -> list[Member]:
    """The game's members, each with their recent slaps and their head start brought up to date.

    Races for twins are left out, because such a race may end before a slow player has slapped.
    """
    races = (event for event in events if isinstance(event, Raced))
    seats = [
        member.with_head_start(recent_slaps_ms=_latest_slaps(member, times))
        for member, times in zip(setup.seats, reaction_times(setup, races), strict=True)
    ]
    rival_ms = _slowest_rival_ms(seats)
    return [member if rival_ms is None else _adjusted(member, rival_ms) for member in seats]


def _latest_slaps(member: Member, times_ms: Iterable[float]) -> tuple[int, ...]:
    new = (max(round(ms), 0) for ms in times_ms)
    return (*member.head_start.recent_slaps_ms, *new)[-RECENT_SLAPS:]


def _slowest_rival_ms(seats: Sequence[Member]) -> float | None:
    """The median slap, less the head start, of the slowest grown-up, or with none, of any bot."""
    grown_ups = [member for member in seats if not (member.bot or member.child)]
    rivals = grown_ups or [member for member in seats if member.bot]
    starts = [rival.head_start for rival in rivals if rival.head_start.recent_slaps_ms]
    return max((median(start.recent_slaps_ms) - start.ms for start in starts), default=None)


def _adjusted(member: Member, rival_ms: float) -> Member:
    """Give a young child the head start with which their median slap would tie with the rival's."""
    slaps_ms = member.head_start.recent_slaps_ms
    if not (member.child and member.head_start.adjusts_itself and slaps_ms):
        return member
    ms = STEP_MS * round((median(slaps_ms) - rival_ms) / STEP_MS)
    return member.with_head_start(ms=min(max(ms, 0), MAX_HEAD_START_MS))
