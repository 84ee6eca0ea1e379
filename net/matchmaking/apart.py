"""Finds another table that our players may want to move to, as after a split of the network."""

from engine.rules import MAX_SEATS
from net.matchmaking.merging import rank
from net.model.member import Presence
from net.model.names import same_name
from net.model.table import OtherTable, Phase, Table
from net.wire.dialer import RemotePeer
from net.wire.messages import PeerStatus


def where_our_players_are(
    table: Table, game: str | None, remotes: list[RemotePeer]
) -> OtherTable | None:
    """Find a table at which players who dropped out of ours have gone on.

    `game` is the id of our running game, if there is one.
    """
    lost = {m.id: m for m in table.departed + table.people if m.presence is Presence.DROPPED}
    for host in remotes:
        summary = host.status.hosted
        if summary is None or summary.stalled or _is_in_game(host.status, game):
            continue
        guests = (remote for remote in remotes if _is_guest_of(remote.status, host))
        there = {remote.status.member for remote in (host, *guests)}
        names = tuple(member.name for member in lost.values() if member.laptop in there)
        # If neither table has a game running, the two merge without anyone being asked.
        if names and Phase.PLAYING in (table.phase, summary.phase):
            return _other_table(host, names)
    return None


def where_to_go_instead(
    table: Table, game: str | None, remotes: list[RemotePeer]
) -> OtherTable | None:
    """Find a table for players whose game cannot go on.

    That is a table of the same name which has room, or whose players are also waiting for others.
    """
    choices = []
    for remote in remotes:
        status, summary = remote.status, remote.status.summary
        if summary is None or _is_in_game(status, game) or summary.locked:
            continue
        we_watch_it = game is None and status.raft and status.raft.commitment == table.commitment
        has_room = summary.stalled or summary.people < MAX_SEATS
        if not we_watch_it and has_room and same_name(summary.name, table.name):
            choices.append((rank(summary, status.member), summary.host, remote))
    if not choices:
        return None
    _, host_name, remote = min(choices, key=lambda choice: choice[0])
    return _other_table(remote, (host_name,))


def _is_in_game(status: PeerStatus, game: str | None) -> bool:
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
