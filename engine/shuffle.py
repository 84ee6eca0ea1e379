"""Every shuffle of a game follows from its seed, the same on every Python."""

from collections.abc import Sequence
from hashlib import blake2b

from engine.cards import Card

SEED_BYTES = 32


def shuffled(cards: Sequence[Card], seed: bytes, shuffle: int) -> tuple[Card, ...]:
    """The cards after the game's shuffle of that number; the deal's is 0."""

    def rank(place: int) -> bytes:
        return blake2b(b"shuffle %d %d" % (shuffle, place), key=seed, digest_size=16).digest()

    return tuple(cards[place] for place in sorted(range(len(cards)), key=rank))
