"""Tables with no game running: which of two gives way, and who hosts when the host goes."""

from math import inf

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from net.model import seating
from net.model.table import Phase, Table
from net.wire.dialer import Dialer, Neighbour
from net.wire.messages import Notice, Poster

COURTESY = 2.5  # after this long, a table that should have come to us evidently cannot
TO_SEE_THE_RESULT = 4.0  # before a table that has played gives way
# How long a seated laptop holds back from hosting for...
FOR_AN_ANSWER = 0.6
FOR_ONE_WHO_HAS_A_HOST = 1.5
FOR_A_LOWER_ID = 4.0


def poster_of(table: Table, host: str) -> Poster:
    """A tentative table claims no games, so that an earlier release does not give way to it."""
    member = table.member(host)
    return Poster(
        name=table.name,
        host=member.name if member else "?",
        phase=table.phase,
        seats=len(table.seats),
        people=seating.headcount(table),
        games=0 if table.tentative else table.games,
        locked=table.keeps_newcomers_out,
        stalled=bool(table.waiting_for),
        origin=table.origin,
        tentative=table.tentative,
    )


def same_name(one: str | None, other: str | None) -> bool:
    return (one or "").casefold() == (other or "").casefold()


def best(hosts: list[Neighbour]) -> Neighbour | None:
    """The host that the others would give way to."""
    return min(hosts, key=lambda n: rank(n.notice.poster, n.notice.member), default=None)


def is_lively(host: Neighbour, table: Table) -> bool:
    """It is playing on, or has finished a game that our copy of the table knows nothing of."""
    poster = host.notice.poster
    if poster is None:
        return False
    return not poster.stalled if poster.phase is Phase.PLAYING else poster.games > table.games


class Candidates:
    """The tables that ours could merge with, and since when."""

    def __init__(self) -> None:
        self._since: dict[str | None, float] = {}

    def forget(self) -> None:
        self._since = {}

    def table_to_join(self, table: Table, hosts: list[Neighbour], now: float) -> Neighbour | None:
        ours = poster_of(table, table.host)
        hosts = [host for host in hosts if _may_join(table, ours, host.notice)]
        self._since = {h.notice.member: self._since.get(h.notice.member, now) for h in hosts}

        def draws_us(host: Neighbour) -> bool:
            notice, waited = host.notice, now - self._since[host.notice.member]
            if notice.table != table.id and not _is_undealt(ours):
                waited = -inf if table.deal_at else waited - TO_SEE_THE_RESULT
            # An earlier release ranks us without `tentative`, and both must reach one answer.
            is_earlier = not (notice.poster and notice.poster.origin)
            seen = replace(ours, tentative=False) if is_earlier else ours
            outranked = rank(notice.poster, notice.member) < rank(seen, table.host)
            return waited >= (0 if outranked else COURTESY)

        return best([host for host in hosts if draws_us(host)])


def should_host(table: Table, me: str, dialer: Dialer, waited: float) -> bool:
    """The lowest id that answers hosts. A wrong guess is mended by a merge."""
    mates = [n.notice for n in dialer.neighbours if n.notice.table == table.id]
    answered = {me, *(notice.member for notice in mates)}
    unheard = (m.contact for m in table.people if m.id not in answered and m.contact)
    if waited < FOR_AN_ANSWER and not all(dialer.has_tried(c.endpoints) for c in unheard):
        return False
    if waited < FOR_ONE_WHO_HAS_A_HOST and any(notice.host for notice in mates):
        return False
    lower = any(notice.could_host and (notice.member or me) < me for notice in mates)
    return waited >= FOR_A_LOWER_ID or not lower


def rank(poster: Poster | None, host: str | None) -> tuple[bool, bool, int, bool, bool, str]:
    """The lower stays, and the higher comes to it."""
    assert poster
    between_games, alone = poster.phase is not Phase.PLAYING, poster.people <= 1
    return (poster.stalled, between_games, -poster.games, alone, poster.tentative, host or "")


def _is_undealt(poster: Poster) -> bool:
    return poster.phase is Phase.LOBBY and not poster.games


def _may_join(table: Table, ours: Poster, notice: Notice) -> bool:
    theirs = notice.poster
    if theirs is None or theirs.stalled:
        return False
    # Only someone who is alone at a new table would sooner watch a game than deal one, or those
    # who restored a table before its game was back.
    is_alone = _is_undealt(ours) and ours.people <= 1
    came_early = ours.phase is Phase.LOBBY and table.restored_from == notice.origin
    return notice.table == table.id or (
        same_name(ours.name, theirs.name)
        and (theirs.phase is not Phase.PLAYING or is_alone or came_early)
        and ours.people + theirs.people <= MAX_SEATS
        and (ours.origin == theirs.origin or not (ours.locked or theirs.locked))
    )
