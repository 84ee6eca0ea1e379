"""A game's secrets: the seed's commitment, the table key, and shares of which two rebuild it."""

import hmac
from hashlib import blake2b

import msgspec
from msgspec import Struct

from engine.shuffle import SEED_BYTES
from net.model.fields import SeatNumber, Secret

PRIME = 2**256 + 297  # the first above every seed
SHARE_BYTES = 33


class Share(Struct, frozen=True, array_like=True):
    """One seat's part of the seed. Alone it tells nothing, and any two give the seed."""

    seat: SeatNumber
    secret: Secret


def _derived(secret: bytes, purpose: bytes, size: int = 32) -> bytes:
    return blake2b(purpose, key=secret, digest_size=size).digest()


def commitment_to(seed: bytes) -> bytes:
    return _derived(seed, b"commitment")


def table_key(seed: bytes) -> bytes:
    return _derived(seed, b"table key")


def id_of(token: bytes) -> str:
    """A member's id is public, so taking it needs the token behind it."""
    return _derived(token, b"member", 8).hex()


def share_of(seed: bytes, seat: int) -> bytes:
    """A point on a line through (0, seed). The slope follows from the seed, so any host agrees."""
    slope = int.from_bytes(_derived(seed, b"slope", 64))
    return ((int.from_bytes(seed) + slope * (seat + 1)) % PRIME).to_bytes(SHARE_BYTES)


def rebuild(shares: dict[int, bytes], commitment: bytes) -> bytes | None:
    """The seed behind two seats' shares, or None if they do not give the committed one."""
    if len(shares) < 2:
        return None
    (x1, y1), (x2, y2), *_ = ((seat + 1, int.from_bytes(share)) for seat, share in shares.items())
    secret = (y1 * x2 - y2 * x1) * pow(x2 - x1, -1, PRIME) % PRIME
    seed = secret.to_bytes(SHARE_BYTES)[-SEED_BYTES:]
    return seed if commitment_to(seed) == commitment else None


def proof(secret: bytes, challenge: bytes, *statement: object) -> bytes:
    """Answers a challenge for this statement alone, so a go-between cannot change it."""
    return _derived(secret, msgspec.msgpack.encode((challenge, *statement)), 16)


def proves(answer: bytes, secret: bytes, challenge: bytes, *statement: object) -> bool:
    return hmac.compare_digest(answer, proof(secret, challenge, *statement))


def proof_of_shares(shares: dict[int, bytes], challenge: bytes, term: int) -> bytes:
    """Shows a host that we hold these shares, without sending them."""
    return proof(shares[min(shares)], challenge, "shares", sorted(shares.items()), term)


def proves_shares(answer: bytes, shares: dict[int, bytes], challenge: bytes, term: int) -> bool:
    return hmac.compare_digest(answer, proof_of_shares(shares, challenge, term))


def sealed(share: Share, key: bytes, challenge: bytes) -> Share:
    """Hides a share from whoever lacks the table key. Sealing it again opens it."""
    pad = _derived(key, b"seal %d " % share.seat + challenge, SHARE_BYTES)
    return Share(share.seat, bytes(a ^ b for a, b in zip(share.secret, pad, strict=False)))
