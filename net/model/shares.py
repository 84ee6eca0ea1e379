"""A game's secrets: the commitment to its seed, the table key, and the shares of the seed.

The shares follow Shamir's secret sharing: any two of them give the seed, and one gives nothing.
"""

import hmac
from hashlib import blake2b

import msgspec
from msgspec import Struct

from engine.shuffle import SEED_BYTES
from net.model.fields import SeatNumber, Secret

PRIME = 2**256 + 297  # This is the first prime that is greater than every seed.
SHARE_BYTES = 33


class Share(Struct, frozen=True, array_like=True):
    """One seat's share of the seed. Alone it reveals nothing, and any two shares give the seed."""

    seat: SeatNumber
    secret: Secret


def derived(secret: bytes, purpose: bytes, size: int = 32) -> bytes:
    """A hash of the secret that is different for each purpose, and reveals nothing of it."""
    return blake2b(purpose, key=secret, digest_size=size).digest()


def commitment_to(seed: bytes) -> bytes:
    """A public hash of the seed, which later proves that the host did not change the deal."""
    return derived(seed, b"commitment")


def table_key(seed: bytes) -> bytes:
    """The key with which the laptops of a game prove to each other that they were dealt in."""
    return derived(seed, b"table key")


def id_of(token: bytes) -> str:
    """The public member id of a secret token. Only the token's holder can join under that id."""
    return derived(token, b"member", 8).hex()


def share_of(seed: bytes, seat: int) -> bytes:
    """A seat's share, which is a point on a line through (0, seed).

    The line's slope is derived from the seed, so every host works out the same shares.
    """
    slope = int.from_bytes(derived(seed, b"slope", 64))
    return ((int.from_bytes(seed) + slope * (seat + 1)) % PRIME).to_bytes(SHARE_BYTES)


def rebuild(shares: dict[int, bytes], commitment: bytes) -> bytes | None:
    """The seed from two seats' shares, or None if they give no seed that fits the commitment."""
    if len(shares) < 2:
        return None
    (x1, y1), (x2, y2), *_ = ((seat + 1, int.from_bytes(share)) for seat, share in shares.items())
    secret = (y1 * x2 - y2 * x1) * pow(x2 - x1, -1, PRIME) % PRIME
    seed = secret.to_bytes(SHARE_BYTES)[-SEED_BYTES:]
    return seed if commitment_to(seed) == commitment else None


def proof(secret: bytes, challenge: bytes, *statement: object) -> bytes:
    """Prove knowledge of `secret`, in answer to the other side's `challenge`.

    The proof covers the statement too, so whoever relays the proof cannot change the statement.
    """
    return derived(secret, msgspec.msgpack.encode((challenge, *statement)), 16)


def proves(answer: bytes, secret: bytes, challenge: bytes, *statement: object) -> bool:
    return hmac.compare_digest(answer, proof(secret, challenge, *statement))


def proof_of_shares(shares: dict[int, bytes], challenge: bytes, term: int) -> bytes:
    """Prove to a host that the sender holds these shares, without sending the shares."""
    return proof(shares[min(shares)], challenge, "shares", sorted(shares.items()), term)


def proves_shares(answer: bytes, shares: dict[int, bytes], challenge: bytes, term: int) -> bool:
    return hmac.compare_digest(answer, proof_of_shares(shares, challenge, term))


def sealed(share: Share, key: bytes, challenge: bytes) -> Share:
    """Encrypt a share with the table key. Calling this again on the result decrypts the share."""
    pad = derived(key, b"seal %d " % share.seat + challenge, SHARE_BYTES)
    return Share(share.seat, bytes(a ^ b for a, b in zip(share.secret, pad, strict=False)))
