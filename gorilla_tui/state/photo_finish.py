"""Works out the photo finish, which shows how each player did in a race.

It is drawn as a running race at the moment when the quickest player reaches the line. The quicker a
slap was, the longer its bar is, which a child who can't read understands at once.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.events import AnyRace, Raced
from gorilla_tui.text import units
from gorilla_tui.text.language import _
from net.model.table import Setup

# The slowest slap still gets this share of the track, to tell it from no slap at all.
SHORTEST_BAR = 0.2
# The rest of the track stands for at least this many milliseconds, so a close race looks close.
LEAST_SPAN_MS = 300.0


class SlapResult(NamedTuple):
    """How one player did in a race, as one row of the photo finish."""

    seat: int
    label: str
    real_ms: float | None  # The reaction time with no head start taken off, or None for no slap.
    time: str  # The time that counted, or "no slap". A young child is not shown times.
    bar: float  # The bar's length, from 0 for no slap to 1 for the quickest slap.
    head_start: float  # How much of that length the player's head start gave.
    lost: bool
    won: bool  # Only a race for twins has a winner.


class PhotoFinish(NamedTuple):
    """The chart that is shown after a race."""

    slappers: list[SlapResult]  # The quickest player comes first, and the loser comes last.
    reason: str  # Why the race ended as it did, if the bars do not show that.
    notes: list[str]  # Footnotes say if Wi-Fi delay or head starts were allowed for.


def photo_finish(setup: Setup, race: AnyRace, laid_by: int, for_child: bool) -> PhotoFinish:
    """Describe a race of every seat but `laid_by`, whose card started the race."""
    times = {seat: time for seat, time in enumerate(race.times_ms) if time is not None}
    real_times = {seat: time + setup.seats[seat].head_start.ms for seat, time in times.items()}
    ranked = sorted(times, key=lambda seat: (times[seat], race.arrival.index(seat)))
    missed = [seat for seat in range(len(setup.seats)) if seat not in times and seat != laid_by]
    loser, stand_ins = (race.loser, race.stand_ins) if isinstance(race, Raced) else (None, ())
    quickest = min(times.values(), default=0.0)
    span = max([LEAST_SPAN_MS, *(time - quickest for time in real_times.values())])

    def bar_for(time: float) -> float:
        return 1 - (1 - SHORTEST_BAR) * (time - quickest) / span

    def slapper(seat: int) -> SlapResult:
        label = setup.seats[seat].name
        label = _("{name} (bot)").format(name=label) if seat in stand_ins else label
        if seat not in times:
            return SlapResult(seat, label, None, _("no slap"), 0, 0, seat == loser, won=False)
        bar, won = bar_for(times[seat]), loser is None and seat == ranked[0]
        time = "" if for_child else units.milliseconds(_as_shown(times[seat]))
        head_start = 0 if for_child else bar - bar_for(real_times[seat])
        return SlapResult(seat, label, real_times[seat], time, bar, head_start, seat == loser, won)

    notes = []
    is_alone = sum(not member.bot for member in setup.seats) < 2
    if not is_alone and tuple(sorted(ranked, key=real_times.__getitem__)) != race.arrival:
        notes.append(_("Wi-Fi delay corrected"))
    if real_times != times:
        notes.append(_("░ head start, taken off"))
    seats = sorted([*ranked, *missed], key=lambda seat: seat == loser)
    reason = _reason(race, times, ranked, missed)
    return PhotoFinish([*map(slapper, seats)], reason, [] if for_child else notes)


def _as_shown(time_ms: float) -> int:
    """Round a time. A head start can take a time below zero, which is shown as zero."""
    return max(round(time_ms), 0)


def _reason(
    race: AnyRace, times: Mapping[int, float], ranked: Sequence[int], missed: Sequence[int]
) -> str:
    """Say how the engine's `slowest` or `quickest` chose between players who look level."""
    has_loser = isinstance(race, Raced)
    if has_loser and missed:
        return _("Several didn't slap: the first in turn draws.") if len(missed) > 1 else ""
    if len(ranked) < 2:
        return ""
    one, other = (times[seat] for seat in (ranked[-2:] if has_loser else ranked[:2]))
    if one == other and has_loser:
        return _("A tie: the slap that arrived last loses.")
    if one == other:
        return _("A tie: the slap that arrived first wins.")
    return _("Almost a tie: the exact times decided.") if _as_shown(one) == _as_shown(other) else ""
