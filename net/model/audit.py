"""Hashes the events that a screen was shown, so that a replay of the game can be checked."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec

from engine.events import Called, Caught, Dealt, Drew, Event, Played, Raced, TwinsRaced, Won


def digest_of_events(digest: bytes, events: Iterable[Event]) -> bytes:
    """Extend a running hash with these events.

    Saved games hold the hash, so it covers only the fields that `_facts` lists. A field that is
    added to an event later must not change it.
    """
    for facts in filter(None, map(_facts, events)):
        digest = blake2b(digest + msgspec.msgpack.encode(facts), digest_size=16).digest()
    return digest


def _facts(event: Event) -> tuple[object, ...] | None:
    match event:
        case Dealt(first, hands):
            return "deal", first, hands
        case Played(seat, card):
            return "play", seat, card
        case Drew(seat, cards, reason):
            return "draw", seat, cards, reason
        case Raced(loser, times_ms, arrival):
            return "race", loser, times_ms, arrival
        case TwinsRaced(winner, times_ms, arrival):
            return "twins", winner, times_ms, arrival
        case Called(seat):
            return "call", seat
        case Caught(seat, target):
            return "catch", seat, target
        case Won(seat):
            return "win", seat
    return None
