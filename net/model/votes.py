"""One vote a laptop, however many seats it carries: its phones all crash when it does."""

from collections.abc import Container, Sequence

from net.model.member import Member
from net.model.table import Setup, Table


def roster_of(people: Sequence[Member], host: str) -> tuple[str, ...]:
    """Of each laptop: the host, who must have a vote to hand over; else its own seat; else any."""
    voters: dict[str, str] = {}
    for member in sorted(people, key=lambda m: (m.id != host, m.device.phone_of is not None)):
        voters.setdefault(member.laptop, member.id)
    return tuple(member.id for member in people if member.id in voters.values())


def voter_for(setup: Setup, id: str) -> str | None:
    """Who holds the vote of this seat's laptop. Nobody, if a fork went on without that laptop."""
    if id in setup.roster:
        return id
    laptops = {member.id: member.laptop for member in setup.seats}
    return next((voter for voter in setup.roster if laptops[voter] == laptops.get(id)), None)


def awaited(
    table: Table, setup: Setup, voters: Container[str], here: Container[str | None]
) -> tuple[Member, ...]:
    """Whom to name for these missing votes. A phone's stands for all who play on its laptop."""
    named: list[Member] = []
    for voter in (member for member in setup.seats if member.id in voters):
        phones = (
            m for m in table.people if m.device.phone_of and voter_for(setup, m.id) == voter.id
        )
        playing = [member for member in phones if not (member.has_left or member.id in here)]
        named += playing if voter.is_phone and playing else [voter]
    return tuple(named)
