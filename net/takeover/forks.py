"""Going on without a quorum, and which host a game that has lost its own may follow."""

from msgspec.structs import replace

from net.api.scene import Changed
from net.context import Context
from net.matchmaking.merging import best, is_lively
from net.model import seating
from net.model.changes import TableChange
from net.model.log import Forked, GameLog, Voted
from net.model.table import REMEMBERED_WINS, Table, new_id
from net.model.votes import roster_of
from net.takeover.election import standing_of
from net.wire.dialer import Neighbour

# Joining another branch undoes the moves made on ours, so a short dropout must not lead to it.
RELUCTANCE = 30.0


def fork(context: Context, game: GameLog, company: list[str], by: list[str]) -> Table:
    """Go on under a new id, with a vote for each laptop that is here. Bots play for the rest."""
    here = [member for member in game.setup.seats if member.id in (game.me, *company)]
    table = seating.forked(context.table or game.table, {member.id for member in here})
    setup = replace(
        game.setup,
        id=new_id(context.world.dice),
        roster=roster_of(here, game.me),
        forked_from=(*game.setup.forked_from, game.setup.id),
        forked_at=len(game.moves),
        forked_by=table.names_of(by),
    )
    game.keep(Forked(setup, game.term + 1, tuple(game.entries)))
    game.keep(Voted(game.term, game.me))
    context.take_table(table)
    context.tell(Changed(TableChange.WENT_ON, setup.forked_by))
    return table


def host_for(game: GameLog, neighbours: list[Neighbour], waited: float | None) -> Neighbour | None:
    """One under whom this game ended, or its host with the highest term, or a fork's host.

    `waited` is how long the game has lacked a quorum. Live games never merge.
    """
    choices = []
    for neighbour in neighbours:
        notice, standing = neighbour.notice, standing_of(neighbour.connection, game)
        if standing and standing.hosting:
            if standing.game == game.setup.id:
                choices.append((1, -standing.term, neighbour))
            elif game.setup.id in standing.forked_from and _gives_way(
                game, standing.forked_at, waited
            ):
                choices.append((2, 0, neighbour))
        elif (
            notice.poster and notice.table == game.table.id and (win := game.win_among(notice.wins))
        ):
            if win.game == game.setup.id:
                choices.append((0, 0, neighbour))
            elif _gives_way(game, win.forked_at, waited):
                choices.append((3, 0, neighbour))
    return min(choices, key=lambda choice: choice[:2])[2] if choices else None


def livelier_host(
    table: Table, game: GameLog | None, neighbours: list[Neighbour], waited: float
) -> Neighbour | None:
    """Our host is waiting for others, who may have gone on under another."""
    others = [n for n in neighbours if n.notice.member != table.host]
    if game:
        host = host_for(game, others, waited)
        there = host.notice.standing if host else None
        behind = there and there.game == game.setup.id and there.term < game.term
        return None if behind else host
    # A watcher has no key to check a term with, so it goes where there is play.
    return best([n for n in others if n.notice.table == table.id and is_lively(n, table)])


def has_ended(game: GameLog, neighbours: list[Neighbour], waited: float) -> bool:
    """A laptop proves that it was won, and nobody is left at its table to show us how."""
    wins = [(n.notice, win) for n in neighbours if (win := game.win_among(n.notice.wins))]
    there = (notice for notice, _ in wins if notice.table == game.table.id)
    if any(notice.may_go_on and not notice.waiting for notice in there):
        return False
    return any(w.game == game.setup.id or _gives_way(game, w.forked_at, waited) for _, w in wins)


def has_moved_on(game: GameLog, neighbour: Neighbour) -> bool:
    """It hosts our table, where so many games were won since ours that its end is forgotten."""
    notice, before = neighbour.notice, sum(score.wins for score in game.setup.scores)
    ours = notice.table == game.table.id
    return ours and notice.poster is not None and notice.poster.games > before + REMEMBERED_WINS


def _gives_way(game: GameLog, forked_at: int, waited: float | None) -> bool:
    """To another branch. One move may have been on its way when the table split."""
    return waited is not None and (len(game.moves) <= forked_at + 1 or waited > RELUCTANCE)
