"""People who should be at one table and are at two: which other table a screen should name."""

from engine.rules import MAX_SEATS
from net.matchmaking.merging import rank, same_name
from net.model.member import Presence
from net.model.table import OtherTable, Phase, Table
from net.wire.dialer import RemotePeer
from net.wire.messages import PeerStatus


def where_our_players_are(
    table: Table, game: str | None, remotes: list[RemotePeer]
) -> OtherTable | None:
    """The table at which those whom we lost have gone on. `game` is the id of ours, if one runs."""
    lost = {m.id: m for m in table.departed + table.people if m.presence is Presence.DROPPED}
    for host in remotes:
        summary = host.status.hosted
        if summary is None or summary.stalled or _plays(host.status, game):
            continue
        there = {n.status.member for n in remotes if n is host or _is_guest_of(n.status, host)}
        names = tuple(member.name for member in lost.values() if member.laptop in there)
        # Two tables with no game running merge by themselves.
        if names and Phase.PLAYING in (table.phase, summary.phase):
            return _other_table(host, names)
    return None


def where_to_go_instead(
    table: Table, game: str | None, remotes: list[RemotePeer]
) -> OtherTable | None:
    """For a game that cannot go on: a table that would take us, or people who wait as we do."""
    choices = []
    for remote in remotes:
        status, summary = remote.status, remote.status.summary
        if summary is None or _plays(status, game) or summary.locked:
            continue
        ours = game is None and status.raft and status.raft.commitment == table.commitment
        room = summary.stalled or summary.people < MAX_SEATS
        if not ours and room and same_name(summary.name, table.name):
            choices.append((rank(summary, status.member), summary.host, remote))
    if not choices:
        return None
    _, name, remote = min(choices, key=lambda choice: choice[0])
    return _other_table(remote, (name,))


def _plays(status: PeerStatus, game: str | None) -> bool:
    return status.raft is not None and status.raft.game == game


def _is_guest_of(status: PeerStatus, host: RemotePeer) -> bool:
    contact = status.host
    return bool(contact and host.contact.endpoints[0] in contact.endpoints)


def _other_table(host: RemotePeer, names: tuple[str, ...]) -> OtherTable | None:
    status, summary = host.status, host.status.summary
    if summary is None or status.table is None:
        return None
    return OtherTable(
        id=status.table,
        names=names[:MAX_SEATS],
        contact=host.contact,
        phase=None if summary.stalled else summary.phase,
        commitment=status.raft.commitment if status.raft else None,
    )
