"""What is said about a table to those who are not at it: over mDNS, over TCP, and at home."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.rules import MAX_SEATS
from net.model import seating
from net.model.fields import Count, Id, Port, clean_names
from net.model.table import Phase, Table


class TableSummary(Struct, frozen=True, kw_only=True):
    """Enough about a table for another laptop to list it, and to choose whether to join it."""

    id: Id
    origin: Id  # See `Table.origin`.
    name: str | None
    host: str  # The name of the player whose table it is said to be.
    phase: Phase
    seats: Annotated[int, Meta(ge=0, le=MAX_SEATS)]  # Bots count too.
    people: Count = 0  # Those who have a seat, or were promised one.
    games: Count = 0
    locked: bool = False
    just_restored: bool = False
    stalled: bool = False  # Its game is waiting for players.
    hostless: bool = False  # Its game has lost its host, so nobody can join it.

    # The laptop that lists the table fills these in with where the host answered.
    address: str = ""
    port: Port = 0

    def __post_init__(self) -> None:
        clean_names(self, "name", "host")


def summary_of(table: Table, host: str, hostless: bool = False) -> TableSummary:
    """A table that was just restored reports no games, so that it gives way to a live table."""
    return TableSummary(
        id=table.id,
        origin=table.origin,
        name=table.name,
        host=table.name_for(host) or "?",
        phase=table.phase,
        seats=len(table.seats),
        people=seating.headcount(table),
        games=0 if table.just_restored else table.games,
        locked=table.keeps_newcomers_out,
        just_restored=table.just_restored,
        stalled=hostless or bool(table.waiting_for),
        hostless=hostless,
    )
