"""Going on without a quorum, and which host a game that has lost its own may follow."""

from msgspec.structs import replace

from net.api.scene import Changed
from net.context import Context
from net.model import seating
from net.model.deeds import Deed
from net.model.log import Forked, GameLog, Voted
from net.model.table import REMEMBERED_WINS, Table, new_id
from net.takeover.election import standing_of
from net.wire.dialer import Neighbour

# Joining another branch undoes the moves made on ours, so a short dropout must not lead to it.
RELUCTANCE = 30.0


def fork(context: Context, game: GameLog, company: list[str], by: list[str]) -> Table:
    """Go on under a new id, with a roster of those who are here. Bots stand in for the rest."""
    roster = tuple(m.id for m in game.setup.seats if m.id in (game.me, *company))
    table = seating.forked(context.table or game.table, roster)
    setup = replace(
        game.setup,
        id=new_id(context.world.dice),
        roster=roster,
        forked_from=(*game.setup.forked_from, game.setup.id),
        forked_at=len(game.moves),
        forked_by=table.names_of(by),
    )
    game.keep(Forked(setup, game.term + 1, tuple(game.entries)))
    game.keep(Voted(game.term, game.me))
    context.take_table(table)
    context.tell(Changed(Deed.WENT_ON, setup.forked_by))
    return table


def host_for(game: GameLog, neighbours: list[Neighbour], waited: float | None) -> Neighbour | None:
    """One under whom this game ended, or its host with the highest term, or a fork's host.

    `waited` is how long the game has lacked a quorum. Live games never merge.
    """

    def takes_us(forked_at: int) -> bool:
        # One move may have been on its way when the table split.
        return waited is not None and (len(game.moves) <= forked_at + 1 or waited > RELUCTANCE)

    choices = []
    for neighbour in neighbours:
        notice, standing = neighbour.notice, standing_of(neighbour.connection, game)
        if standing and standing.hosting:
            if standing.game == game.setup.id:
                choices.append((1, -standing.term, neighbour))
            elif game.setup.id in standing.forked_from and takes_us(standing.forked_at):
                choices.append((2, 0, neighbour))
        elif notice.poster and (win := game.win_among(notice.wins)):
            if win.game == game.setup.id:
                choices.append((0, 0, neighbour))
            elif takes_us(win.forked_at):
                choices.append((3, 0, neighbour))
    return min(choices, key=lambda choice: choice[:2])[2] if choices else None


def has_moved_on(game: GameLog, neighbour: Neighbour) -> bool:
    """It hosts our table, where so many games were won since ours that its end is forgotten."""
    notice, before = neighbour.notice, sum(score.wins for score in game.setup.scores)
    ours = notice.table == game.table.id
    return ours and notice.poster is not None and notice.poster.games > before + REMEMBERED_WINS
