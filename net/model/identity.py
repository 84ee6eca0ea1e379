"""A person's public id and their tokens, which are all derived from that person's one secret."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from net.model.shares import derived

SECRET_BYTES = 16
# Besides the token with which they join, a guest may show the host this many of their other tokens.
MAX_OTHER_TOKENS = 2


@lru_cache(maxsize=256)
def person_id(secret: bytes) -> str:
    """The id that labels a person in the standings. Anyone can copy it, so it admits nobody."""
    return derived(secret, b"person", 8).hex()


def id_for_name(name: str) -> str:
    """An id for someone who has a name but no secret, such as a built-in bot."""
    return derived(b"name", name.encode(), 8).hex()


def tokens_at(origin: str, secret: bytes) -> Iterator[bytes]:
    """A person's tokens for one table. They use the first, unless it is in use or has no share.

    The tokens are the same at every return to that table, and are useless at any other table.
    """
    return (derived(secret, f"token {origin} {n}".encode(), SECRET_BYTES) for n in count())
