"""What a laptop's own screen knows of the phones that it carries, and asks about them."""

from typing import NamedTuple

from net.api.scene import Scene
from net.model.table import Phase


class Arrival(NamedTuple):
    name: str
    asleep: bool
    watching: bool


class Invitation(NamedTuple):
    url: str = ""  # empty while nothing listens
    arrivals: tuple[Arrival, ...] = ()
    claim: str | None = None  # whose seat a browser asks for, having lost its secret
    unfinished: tuple[str, ...] = ()  # who was playing on phones when this laptop last watched
    trouble: str = ""  # told once


class Invite(NamedTuple):
    """Start listening, if we are not."""

    resume: bool = False  # a laptop with no game of its own goes on with its phones'


class Answer(NamedTuple):
    claim: str
    agreed: bool


def takes_phones(scene: Scene) -> bool:
    """Whether a laptop is at a table that phones can join, or waits to watch one."""
    return not scene.solo and (scene.table is not None or scene.joining)


def running_game(scene: Scene) -> str | None:
    """Its commitment in hex, which stays the same under any host and in any fork."""
    table = scene.table
    running = table and table.phase is Phase.PLAYING and table.commitment
    return running.hex() if running else None
