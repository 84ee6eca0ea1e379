"""Works out the photo finish, which is the chart of reaction times that follows a race."""

from typing import NamedTuple

from engine.events import AnyRace, Raced
from gorilla_tui.text.language import _
from net.model.table import Setup


class SlapResult(NamedTuple):
    """How one player did in a race, as one row of the photo finish."""

    label: str
    # The reaction time less any head start, but never below 0. It is None if the player did not
    # slap.
    counted_ms: float | None
    real_ms: float  # The reaction time with no head start taken off.
    lost: bool
    seat: int
    won: bool  # Only a race for twins has a winner.


class PhotoFinish(NamedTuple):
    """The chart of reaction times that is shown after a race."""

    slappers: list[SlapResult]  # The quickest player comes first, and the loser comes last.
    notes: list[str]  # Footnotes say if Wi-Fi delay or head starts were allowed for.

    @property
    def longest_ms(self) -> float:
        return max(1.0, *(slapper.real_ms for slapper in self.slappers))


def photo_finish(setup: Setup, race: AnyRace) -> PhotoFinish:
    times = {seat: time for seat, time in enumerate(race.times_ms) if time is not None}
    real_times = {seat: time + setup.seats[seat].head_start.ms for seat, time in times.items()}
    ranked = sorted(times, key=lambda seat: (times[seat], race.arrival.index(seat)))
    notes = []
    if tuple(sorted(ranked, key=real_times.__getitem__)) != race.arrival:
        notes.append(_("Wi-Fi delay corrected"))
    if real_times != times:
        notes.append(_("░ head start, taken off"))

    loser, stand_ins = (race.loser, race.stand_ins) if isinstance(race, Raced) else (None, ())

    def slapper(seat: int) -> SlapResult:
        label = setup.seats[seat].name
        label = _("{name} (bot)").format(name=label) if seat in stand_ins else label
        counted = max(times[seat], 0.0) if seat in times else None
        won = loser is None and seat == ranked[0]
        return SlapResult(label, counted, real_times.get(seat, 0.0), seat == loser, seat, won)

    # The race does not list the players who failed to slap, so of those only the loser is shown.
    seats = ranked if loser is None else [*(seat for seat in ranked if seat != loser), loser]
    return PhotoFinish([*map(slapper, seats)], notes)
