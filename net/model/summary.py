"""The summary of a table that is announced over mDNS, sent over TCP and listed on home screens."""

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
    host: str  # The name of the host's player.
    known_by: str | None = None  # See `Table.known_by`.
    phase: Phase
    seats: Annotated[int, Meta(ge=0, le=MAX_SEATS)]  # Bots count too.
    people: Count = 0  # This counts the people who have a seat, or were promised one.
    games: Count = 0
    locked: bool = False
    just_restored: bool = False
    stalled: bool = False  # The table's game is waiting for players.
    hostless: bool = False  # The table's game has lost its host, so nobody can join.

    # The laptop that lists the table fills these in with where the host answered.
    address: str = ""
    port: Port = 0

    def __post_init__(self) -> None:
        clean_names(self, "name", "host", "known_by")


def summary_of(table: Table, host: str, hostless: bool = False) -> TableSummary:
    """Summarise the table for other laptops. `host` is the member id of the sender.

    A table that was just restored reports no games. When two tables merge, the one with fewer games
    moves, so the restored table joins a table that is in use.
    """
    return TableSummary(
        id=table.id,
        origin=table.origin,
        name=table.name,
        host=table.name_for(host) or "?",
        known_by=table.known_by,
        phase=table.phase,
        seats=len(table.seats),
        people=seating.headcount(table),
        games=0 if table.just_restored else table.games,
        locked=table.keeps_newcomers_out,
        just_restored=table.just_restored,
        stalled=hostless or bool(table.waiting_for),
        hostless=hostless,
    )
