"""A race's result, from its reaction times."""

from collections.abc import Mapping, Sequence

from engine.moves import Race
from engine.rules import SLAP_DEADLINE, slowest


def race_result(
    slappers: Sequence[int], seconds: Mapping[int, float], head_starts_ms: Sequence[int]
) -> Race:
    """`slappers` are in turn order, `seconds` in order of arrival, and head starts by seat."""
    in_time = {
        seat: round(time * 1000 - head_starts_ms[seat], 1)
        for seat, time in seconds.items()
        if time <= SLAP_DEADLINE
    }
    times, arrival = tuple(map(in_time.get, range(len(head_starts_ms)))), tuple(in_time)
    return Race(slowest(slappers, times, arrival), times, arrival)


def local_race_result(slappers: Sequence[int], seconds: Mapping[int, float]) -> Race:
    """With no network and no head starts, so the quickest slap arrives first."""
    arrived = dict(sorted(seconds.items(), key=lambda slap: slap[1]))
    return race_result(slappers, arrived, [0] * (len(slappers) + 1))
