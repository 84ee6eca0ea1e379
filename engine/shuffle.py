"""Shuffling that depends only on the game's seed, and is the same on every version of Python."""

from collections.abc import Sequence
from hashlib import blake2b

from engine.cards import Card

SEED_BYTES = 32


def shuffled(cards: Sequence[Card], seed: bytes, shuffle: int) -> tuple[Card, ...]:
    """Return the cards as arranged by the game's shuffle number `shuffle`. The deal uses 0."""

    def rank(position: int) -> bytes:
        return blake2b(b"shuffle %d %d" % (shuffle, position), key=seed, digest_size=16).digest()

    return tuple(cards[position] for position in sorted(range(len(cards)), key=rank))
