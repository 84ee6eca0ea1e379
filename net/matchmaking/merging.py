"""Decides, between games, which of two tables joins the other, and who replaces a lost host."""

from collections.abc import Iterable
from math import inf

from engine.rules import MAX_SEATS
from net.model.member import endpoints_of
from net.model.names import same_name
from net.model.summary import TableSummary, summary_of
from net.model.table import Phase, Table
from net.wire.dialer import Dialer, RemotePeer
from net.wire.messages import PeerStatus

# If a table that should join ours has not come in this many seconds, it probably cannot reach us,
# so we join that table instead.
WAIT_FOR_OTHER_TABLE = 2.5
# A table that has played waits this many seconds longer, so that its players can see the result.
WAIT_AFTER_PLAYING = 4.0
# When the host is lost between games, a laptop waits up to this many seconds before it hosts: for
# the other laptops to answer, for the host that one of them still has, and for a laptop with a
# lower id to host instead.
WAIT_FOR_ANSWERS = 0.6
WAIT_FOR_KNOWN_HOST = 1.5
WAIT_FOR_LOWER_ID = 4.0


def best(hosts: Iterable[RemotePeer]) -> RemotePeer | None:
    """The host whose table all the others would merge into."""
    return min(hosts, key=lambda host: rank(host.status.hosted, host.status.member), default=None)


def is_playing_on(host: RemotePeer, table: Table) -> bool:
    """Whether that host's game is going on, or it has finished more games than our table shows."""
    summary = host.status.hosted
    if summary is None:
        return False
    return not summary.stalled if summary.phase is Phase.PLAYING else summary.games > table.games


class MergeChooser:
    """Chooses the table, if any, that the table which we host should join now.

    It remembers how long each other host has been seen, since some merges happen only after a wait.
    """

    def __init__(self) -> None:
        self._seen_since: dict[str | None, float] = {}  # By the other host's member id.

    def forget(self) -> None:
        self._seen_since = {}

    def table_to_join(self, table: Table, hosts: list[RemotePeer], now: float) -> RemotePeer | None:
        ours = summary_of(table, table.host)
        hosts = [host for host in hosts if _may_join(table, ours, host.status)]
        host_ids = (host.status.member for host in hosts)
        self._seen_since = {id: self._seen_since.get(id, now) for id in host_ids}

        def is_time_to_join(host: RemotePeer) -> bool:
            status, waited = host.status, now - self._seen_since[host.status.member]
            if status.table != table.id and not _has_never_played(ours):
                waited = -inf if table.deal_at else waited - WAIT_AFTER_PLAYING
            outranked = rank(status.hosted, status.member) < rank(ours, table.host)
            return waited >= (0 if outranked else WAIT_FOR_OTHER_TABLE)

        return best(filter(is_time_to_join, hosts))


def should_host(table: Table, me: str, dialer: Dialer, waited: float) -> bool:
    """Whether to host a table that lost its host between games, `waited` seconds ago.

    The laptop with the lowest id hosts. If two laptops both decide to, their tables soon merge.
    """
    statuses = [remote.status for remote in dialer.remotes if remote.status.table == table.id]
    answered = {me, *(status.member for status in statuses)}
    unheard = (member for member in table.people if member.laptop not in answered)
    if waited < WAIT_FOR_ANSWERS and not dialer.has_tried(endpoints_of(unheard)):
        return False
    if waited < WAIT_FOR_KNOWN_HOST and any(status.host for status in statuses):
        return False
    has_rival = any(status.could_host and (status.member or me) < me for status in statuses)
    return waited >= WAIT_FOR_LOWER_ID or not has_rival


def rank(summary: TableSummary | None, host: str | None) -> tuple[bool, bool, int, bool, bool, str]:
    """A sort key for tables. Of two that merge, the one with the higher key joins the other."""
    assert summary
    between_games, alone = summary.phase is not Phase.PLAYING, summary.people <= 1
    return summary.stalled, between_games, -summary.games, alone, summary.just_restored, host or ""


def _has_never_played(summary: TableSummary) -> bool:
    return summary.phase is Phase.LOBBY and not summary.games


def _may_join(table: Table, ours: TableSummary, status: PeerStatus) -> bool:
    theirs = status.hosted
    if theirs is None or theirs.stalled:
        return False
    # A table joins a running game, which its players could only watch, in two cases: it is new and
    # has one player, or it was restored from disk just before its own game came back.
    is_alone = _has_never_played(ours) and ours.people <= 1
    came_early = ours.phase is Phase.LOBBY and table.restored_from == status.origin
    return status.table == table.id or (
        same_name(ours.name, theirs.name)
        and (theirs.phase is not Phase.PLAYING or is_alone or came_early)
        and ours.people + theirs.people <= MAX_SEATS
        and (ours.origin == theirs.origin or not (ours.locked or theirs.locked))
    )
