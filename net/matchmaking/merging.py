"""Tables with no game running: which of two gives way, and who hosts when the host goes."""

from math import inf

from engine.rules import MAX_SEATS
from net.model.summary import TableSummary, summary_of
from net.model.table import Phase, Table
from net.wire.dialer import Dialer, RemotePeer
from net.wire.messages import PeerStatus

COURTESY = 2.5  # after this long, a table that should have come to us evidently cannot
TO_SEE_THE_RESULT = 4.0  # before a table that has played gives way
# How long a seated laptop holds back from hosting for...
FOR_AN_ANSWER = 0.6
FOR_ONE_WHO_HAS_A_HOST = 1.5
FOR_A_LOWER_ID = 4.0


def same_name(one: str | None, other: str | None) -> bool:
    return (one or "").casefold() == (other or "").casefold()


def best(hosts: list[RemotePeer]) -> RemotePeer | None:
    """The host that the others would give way to."""
    return min(hosts, key=lambda n: rank(n.status.hosted, n.status.member), default=None)


def is_lively(host: RemotePeer, table: Table) -> bool:
    """It is playing on, or has finished a game that our copy of the table knows nothing of."""
    summary = host.status.hosted
    if summary is None:
        return False
    return not summary.stalled if summary.phase is Phase.PLAYING else summary.games > table.games


class Candidates:
    """The tables that ours could merge with, and since when."""

    def __init__(self) -> None:
        self._since: dict[str | None, float] = {}

    def forget(self) -> None:
        self._since = {}

    def table_to_join(self, table: Table, hosts: list[RemotePeer], now: float) -> RemotePeer | None:
        ours = summary_of(table, table.host)
        hosts = [host for host in hosts if _may_join(table, ours, host.status)]
        self._since = {h.status.member: self._since.get(h.status.member, now) for h in hosts}

        def draws_us(host: RemotePeer) -> bool:
            status, waited = host.status, now - self._since[host.status.member]
            if status.table != table.id and not _is_undealt(ours):
                waited = -inf if table.deal_at else waited - TO_SEE_THE_RESULT
            outranked = rank(status.hosted, status.member) < rank(ours, table.host)
            return waited >= (0 if outranked else COURTESY)

        return best([host for host in hosts if draws_us(host)])


def should_host(table: Table, me: str, dialer: Dialer, waited: float) -> bool:
    """The lowest id that answers hosts. A wrong guess is mended by a merge."""
    hostless_peers = [n.status for n in dialer.remotes if n.status.table == table.id]
    answered = {me, *(status.member for status in hostless_peers)}
    unheard = (
        m.device.contact for m in table.people if m.laptop not in answered and m.device.contact
    )
    if waited < FOR_AN_ANSWER and not all(dialer.has_tried(c.endpoints) for c in unheard):
        return False
    if waited < FOR_ONE_WHO_HAS_A_HOST and any(status.host for status in hostless_peers):
        return False
    lower = any(status.could_host and (status.member or me) < me for status in hostless_peers)
    return waited >= FOR_A_LOWER_ID or not lower


def rank(summary: TableSummary | None, host: str | None) -> tuple[bool, bool, int, bool, bool, str]:
    """The lower stays, and the higher comes to it."""
    assert summary
    between_games, alone = summary.phase is not Phase.PLAYING, summary.people <= 1
    return (
        summary.stalled,
        between_games,
        -summary.games,
        alone,
        summary.just_restored,
        host or "",
    )


def _is_undealt(summary: TableSummary) -> bool:
    return summary.phase is Phase.LOBBY and not summary.games


def _may_join(table: Table, ours: TableSummary, status: PeerStatus) -> bool:
    theirs = status.hosted
    if theirs is None or theirs.stalled:
        return False
    # Only someone who is alone at a new table would sooner watch a game than deal one, or those
    # who restored a table before its game was back.
    is_alone = _is_undealt(ours) and ours.people <= 1
    came_early = ours.phase is Phase.LOBBY and table.restored_from == status.origin
    return status.table == table.id or (
        same_name(ours.name, theirs.name)
        and (theirs.phase is not Phase.PLAYING or is_alone or came_early)
        and ours.people + theirs.people <= MAX_SEATS
        and (ours.origin == theirs.origin or not (ours.locked or theirs.locked))
    )
