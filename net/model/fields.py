"""The types of the fields that messages and saved files share, each with its limits."""

from ipaddress import IPv4Address
from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from engine.rules import MAX_SEATS
from net.model.names import clean

MAX_COUNT = 2**40
MAX_ADDRESSES = 8
DEFAULT_PORT = 47474
LOOPBACK = "127.0.0.1"

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
IdOrEmpty = Annotated[str, Meta(pattern=r"\A([0-9a-f]{16})?\Z")]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]  # The bounds keep out NaN and infinity.
Secret = Annotated[bytes, Meta(max_length=64)]
Port = Annotated[int, Meta(ge=0, le=65535)]
Endpoint = tuple[str, int]
Names = Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)]


def new_id(rng: Random) -> str:
    return rng.randbytes(8).hex()


def clean_names(struct: Struct, *fields: str) -> None:
    """Clean the names in these fields of a struct that has just been built or decoded.

    The sender has cleaned the names too, but its version of Python may allow other characters.
    """
    for field in fields:
        match getattr(struct, field):
            case str(name):
                force_setattr(struct, field, clean(name[:256]) or "?")
            case tuple(names) if names:
                force_setattr(struct, field, tuple(clean(name[:256]) or "?" for name in names))


def is_dotted(address: str) -> bool:
    """Whether the address is four numbers, such as 192.168.1.20, and so needs no name lookup."""
    try:
        IPv4Address(address)
    except ValueError:
        return False
    return True


class Contact(Struct, frozen=True):
    """The addresses and the port on which a laptop listens.

    Host names are dropped, so that another laptop can never make this one look up a name.
    """

    addresses: tuple[str, ...]
    port: Port

    def __post_init__(self) -> None:
        usable = filter(is_dotted, self.addresses)
        force_setattr(self, "addresses", tuple(dict.fromkeys(usable))[:MAX_ADDRESSES])

    @property
    def endpoints(self) -> list[Endpoint]:
        return [(address, self.port) for address in self.addresses]
