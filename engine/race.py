"""Turns the reaction times of a race into the move that records its result."""

from collections.abc import Mapping, Sequence

from engine.moves import Race, TwinsRace
from engine.rules import SLAP_DEADLINE, quickest, slowest


def race_result(
    slappers: Sequence[int], seconds: Mapping[int, float], head_starts_ms: Sequence[int]
) -> Race:
    """Return the result of a race to slap a gorilla.

    `slappers` lists the seats in the race, in turn order. `seconds` maps each seat that slapped to
    its reaction time, with the first slap to arrive first. `head_starts_ms` is indexed by seat.
    """
    times, arrival = _times_and_arrival(seconds, head_starts_ms)
    return Race(slowest(slappers, times, arrival), times, arrival)


def twins_result(seconds: Mapping[int, float], head_starts_ms: Sequence[int]) -> TwinsRace:
    times, arrival = _times_and_arrival(seconds, head_starts_ms)
    return TwinsRace(quickest(times, arrival), times, arrival)


def local_race_result(slappers: Sequence[int], seconds: Mapping[int, float]) -> Race:
    """Return the result of a race with no network and no head starts.

    With no network, the quickest slap is also the first to arrive.
    """
    return race_result(slappers, _quickest_first(seconds), [0] * (len(slappers) + 1))


def local_twins_result(slappers: Sequence[int], seconds: Mapping[int, float]) -> TwinsRace:
    return twins_result(_quickest_first(seconds), [0] * (len(slappers) + 1))


def _quickest_first(seconds: Mapping[int, float]) -> dict[int, float]:
    return dict(sorted(seconds.items(), key=lambda slap: slap[1]))


def _times_and_arrival(
    seconds: Mapping[int, float], head_starts_ms: Sequence[int]
) -> tuple[tuple[float | None, ...], tuple[int, ...]]:
    """Return the `times_ms` and `arrival` of a race, leaving out slaps after the deadline."""
    in_time = {
        seat: round(time * 1000 - head_starts_ms[seat], 1)
        for seat, time in seconds.items()
        if time <= SLAP_DEADLINE
    }
    return tuple(map(in_time.get, range(len(head_starts_ms)))), tuple(in_time)
