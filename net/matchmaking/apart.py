"""People who should be at one table and are at two: which other table a screen should name."""

from engine.rules import MAX_SEATS
from net.matchmaking.merging import rank, same_name
from net.model.table import OtherTable, Phase, Presence, Table
from net.wire.dialer import Neighbour
from net.wire.messages import Notice


def where_our_players_are(
    table: Table, game: str | None, neighbours: list[Neighbour]
) -> OtherTable | None:
    """The table at which those whom we lost have gone on. `game` is the id of ours, if one runs."""
    lost = {m.id: m.name for m in table.departed + table.people if m.presence is Presence.DROPPED}
    for host in neighbours:
        poster = host.notice.poster
        if poster is None or poster.stalled or _plays(host.notice, game):
            continue
        there = [n.notice for n in neighbours if n is host or _is_guest_of(n.notice, host)]
        names = tuple(lost[notice.member] for notice in there if notice.member in lost)
        # Two tables with no game running merge by themselves.
        if names and Phase.PLAYING in (table.phase, poster.phase):
            return _other_table(host, names)
    return None


def where_to_go_instead(
    table: Table, game: str | None, neighbours: list[Neighbour]
) -> OtherTable | None:
    """For a game that cannot go on: a table that would take us, or people who wait as we do."""
    choices = []
    for neighbour in neighbours:
        notice, poster = neighbour.notice, neighbour.notice.poster or neighbour.notice.waiting
        if poster is None or _plays(notice, game) or poster.locked:
            continue
        ours = game is None and notice.standing and notice.standing.commitment == table.commitment
        room = poster.stalled or poster.people < MAX_SEATS
        if not ours and room and same_name(poster.name, table.name):
            choices.append((rank(poster, notice.member), poster.host, neighbour))
    if not choices:
        return None
    _, name, neighbour = min(choices, key=lambda choice: choice[0])
    return _other_table(neighbour, (name,))


def _plays(notice: Notice, game: str | None) -> bool:
    return notice.standing is not None and notice.standing.game == game


def _is_guest_of(notice: Notice, host: Neighbour) -> bool:
    contact = notice.host
    return bool(contact and host.contact.endpoints[0] in contact.endpoints)


def _other_table(host: Neighbour, names: tuple[str, ...]) -> OtherTable | None:
    notice, poster = host.notice, host.notice.poster or host.notice.waiting
    if poster is None or notice.table is None:
        return None
    return OtherTable(
        id=notice.table,
        names=names[:MAX_SEATS],
        contact=host.contact,
        phase=None if poster.stalled else poster.phase,
        commitment=notice.standing.commitment if notice.standing else None,
    )
