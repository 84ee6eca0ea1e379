"""A race's result, from its reaction times."""

from collections.abc import Mapping, Sequence

from engine.moves import Race, TwinsRace
from engine.rules import SLAP_DEADLINE, quickest, slowest


def race_result(
    slappers: Sequence[int], seconds: Mapping[int, float], head_starts_ms: Sequence[int]
) -> Race:
    """`slappers` are in turn order, `seconds` in order of arrival, and head starts by seat."""
    times, arrival = _counted(seconds, head_starts_ms)
    return Race(slowest(slappers, times, arrival), times, arrival)


def twins_result(seconds: Mapping[int, float], head_starts_ms: Sequence[int]) -> TwinsRace:
    times, arrival = _counted(seconds, head_starts_ms)
    return TwinsRace(quickest(times, arrival), times, arrival)


def local_race_result(slappers: Sequence[int], seconds: Mapping[int, float]) -> Race:
    """With no network and no head starts, so the quickest slap arrives first."""
    return race_result(slappers, _quickest_first(seconds), [0] * (len(slappers) + 1))


def local_twins_result(slappers: Sequence[int], seconds: Mapping[int, float]) -> TwinsRace:
    return twins_result(_quickest_first(seconds), [0] * (len(slappers) + 1))


def _quickest_first(seconds: Mapping[int, float]) -> dict[int, float]:
    return dict(sorted(seconds.items(), key=lambda slap: slap[1]))


def _counted(
    seconds: Mapping[int, float], head_starts_ms: Sequence[int]
) -> tuple[tuple[float | None, ...], tuple[int, ...]]:
    """The times by seat and the order of arrival, of the slaps that were in time."""
    in_time = {
        seat: round(time * 1000 - head_starts_ms[seat], 1)
        for seat, time in seconds.items()
        if time <= SLAP_DEADLINE
    }
    return tuple(map(in_time.get, range(len(head_starts_ms)))), tuple(in_time)
