"""Tables with no game running: which of two gives way, and who hosts when the host goes."""

from engine.rules import MAX_SEATS
from net.model import seating
from net.model.table import Phase, Table
from net.wire.dialer import Dialer, Neighbour
from net.wire.messages import Poster

COURTESY = 2.5  # after this long, a table that should have come to us evidently cannot
# How long a seated laptop holds back from hosting for...
FOR_AN_ANSWER = 0.6
FOR_ONE_WHO_HAS_A_HOST = 1.5
FOR_A_LOWER_ID = 4.0


def poster_of(table: Table, host: str) -> Poster:
    member = table.member(host)
    return Poster(
        name=table.name,
        host=member.name if member else "?",
        phase=table.phase,
        seats=len(table.seats),
        people=seating.headcount(table),
        games=table.games,
        locked=table.locked,
        stalled=bool(table.waiting_for),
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


def table_to_join(table: Table, hosts: list[Neighbour], now: float) -> Neighbour | None:
    ours = poster_of(table, table.host)

    def draws_us(host: Neighbour) -> bool:
        theirs = host.notice.poster
        if theirs is None or not (host.notice.table == table.id or _may_join(ours, theirs)):
            return False
        outranked = rank(theirs, host.notice.member) < rank(ours, table.host)
        return outranked or now - host.since > COURTESY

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


def rank(poster: Poster | None, host: str | None) -> tuple[bool, bool, int, bool, str]:
    """The lower stays, and the higher comes to it."""
    assert poster
    between_games = poster.phase is not Phase.PLAYING
    return (poster.stalled, between_games, -poster.games, poster.people <= 1, host or "")


def _is_undealt(poster: Poster) -> bool:
    return poster.phase is Phase.LOBBY and not poster.games


def _may_join(ours: Poster, theirs: Poster) -> bool:
    return (
        same_name(ours.name, theirs.name)
        and _is_undealt(ours)
        and (_is_undealt(theirs) or ours.people <= 1)
        and ours.people + theirs.people <= MAX_SEATS
        and not (ours.locked or theirs.locked)
    )
