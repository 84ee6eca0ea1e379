"""A young child's head start finds its level, so that a race against a grown-up is a close one."""

from collections.abc import Iterable, Sequence
from statistics import median

from engine.events import Event, Raced
from net.model.member import MAX_HEAD_START_MS, RECENT_SLAPS, Member
from net.model.scores import reaction_times
from net.model.table import Setup

STEP = 10  # ms


def after_a_game(setup: Setup, events: Iterable[Event]) -> list[Member]:
    """The deal's seats, with their latest slaps and the head starts that those call for.

    Twins don't count: such a race may end before a slow hand has slapped.
    """
    races = (event for event in events if isinstance(event, Raced))
    seats = [
        member.with_head_start(recent_slaps_ms=_latest_slaps(member, times))
        for member, times in zip(setup.seats, reaction_times(setup, races), strict=True)
    ]
    pace = _pace(seats)
    return [member if pace is None else _levelled(member, pace) for member in seats]


def _latest_slaps(member: Member, times_ms: Iterable[float]) -> tuple[int, ...]:
    new = (max(round(ms), 0) for ms in times_ms)
    return (*member.head_start.recent_slaps_ms, *new)[-RECENT_SLAPS:]


def _pace(seats: Sequence[Member]) -> float | None:
    """That of the slowest person who is no child, or else of the bots, as a race counts it."""
    grown_ups = [member for member in seats if not (member.bot or member.child)]
    rivals = grown_ups or [member for member in seats if member.bot]
    return max(
        (
            median(m.head_start.recent_slaps_ms) - m.head_start.ms
            for m in rivals
            if m.head_start.recent_slaps_ms
        ),
        default=None,
    )


def _levelled(member: Member, pace: float) -> Member:
    if not (
        member.child and member.head_start.adjusts_itself and member.head_start.recent_slaps_ms
    ):
        return member
    ms = STEP * round((median(member.head_start.recent_slaps_ms) - pace) / STEP)
    return member.with_head_start(ms=min(max(ms, 0), MAX_HEAD_START_MS))
