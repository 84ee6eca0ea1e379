"""What a laptop's own screen knows of the phones that it carries, and asks about them."""

from typing import NamedTuple

from net.api.scene import Scene
from net.model.table import Table


class Arrival(NamedTuple):
    name: str
    asleep: bool
    watching: bool


class Invitation(NamedTuple):
    url: str = ""  # empty while nothing listens
    arrivals: tuple[Arrival, ...] = ()
    claim: str | None = None  # whose seat a browser asks for, having lost its secret
    games: tuple[Table, ...] = ()  # at home: the tables of the phones' unfinished games
    trouble: str = ""  # told once


class Invite(NamedTuple):
    """Start listening, if we are not."""


class Answer(NamedTuple):
    claim: str
    agreed: bool


def takes_phones(scene: Scene) -> bool:
    """Whether a laptop is at a table that phones can join, or waits to watch one."""
    return not scene.solo and (scene.table is not None or scene.joining)


def table_sought(scene: Scene) -> Table | None:
    """The one that a laptop is at, or is going back to."""
    return scene.table or (scene.back_to.table if scene.back_to else None)
