"""Going on without a quorum, and which host a game that has lost its own may follow."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from net.api.scene import Changed
from net.context import Context
from net.matchmaking.merging import best, is_lively
from net.model import seating
from net.model.changes import TableChange
from net.model.fields import new_id
from net.model.log import Forked, GameLog, Voted
from net.model.table import REMEMBERED_GAME_ENDS, Table
from net.takeover.election import proven_status_of
from net.wire.dialer import RemotePeer

# Joining another branch undoes the moves made on ours, so a short dropout must not lead to it.
WAIT_BEFORE_JOINING_FORK = 30.0


def fork(context: Context, game: GameLog, voters: Container[str], by: Iterable[str]) -> Table:
    """Go on under a new id, with only these voters in the roster. Bots play for the others.

    `by` holds the ids of the members who chose to go on.
    """
    table = context.table or game.table
    laptops = dict.fromkeys(filter(None, game.setup.laptops))
    setup = replace(
        game.setup,
        id=new_id(context.io.rng),
        roster=tuple(laptop for laptop in laptops if laptop in voters),
        forked_from=(*game.setup.forked_from, game.setup.id),
        forked_at=len(game.moves),
        forked_by=table.names_of(by) or (context.profile.name,),
    )
    game.keep(Forked(setup, game.term + 1, tuple(game.entries)))
    game.keep(Voted(game.term, game.me))
    table = context.copy.table = seating.forked(table, setup)
    context.tell(Changed(TableChange.WENT_ON, setup.forked_by))
    return table


def host_for(game: GameLog, remotes: list[RemotePeer], waited: float | None) -> RemotePeer | None:
    """One under whom this game ended, or its host with the highest term, or a fork's host.

    `waited` is how long the game has lacked a quorum. Live games never merge.
    """
    choices = []
    for remote in remotes:
        status, raft = remote.status, proven_status_of(remote.connection, game)
        if raft and raft.hosting:
            if raft.game == game.setup.id:
                choices.append((1, -raft.term, remote))
            elif game.setup.id in raft.forked_from and _gives_way(game, raft.forked_at, waited):
                choices.append((2, 0, remote))
        elif (
            status.hosted
            and status.table == game.table.id
            and (win := game.end_among(status.game_ends))
        ):
            if win.game == game.setup.id:
                choices.append((0, 0, remote))
            elif _gives_way(game, win.forked_at, waited):
                choices.append((3, 0, remote))
    return min(choices, key=lambda choice: choice[:2])[2] if choices else None


def livelier_host(
    table: Table, game: GameLog | None, remotes: list[RemotePeer], waited: float
) -> RemotePeer | None:
    """Our host is waiting for others, who may have gone on under another."""
    others = [n for n in remotes if n.status.member != table.host]
    if game:
        host = host_for(game, others, waited)
        there = host.status.raft if host else None
        behind = there and there.game == game.setup.id and there.term < game.term
        return None if behind else host
    # A watcher has no key to check a term with, so it goes where there is play.
    return best([n for n in others if n.status.table == table.id and is_lively(n, table)])


def has_ended(game: GameLog, remotes: list[RemotePeer], waited: float) -> bool:
    """A laptop proves that it was won, and nobody is left at its table to show us how."""
    wins = [(n.status, win) for n in remotes if (win := game.end_among(n.status.game_ends))]
    there = (status for status, _ in wins if status.table == game.table.id)
    if any(status.may_go_on and not status.is_hostless for status in there):
        return False
    return any(w.game == game.setup.id or _gives_way(game, w.forked_at, waited) for _, w in wins)


def has_moved_on(game: GameLog, remote: RemotePeer) -> bool:
    """It hosts our table, where so many games were won since ours that its end is forgotten."""
    status, before = remote.status, sum(score.wins for score in game.setup.scores)
    ours = status.table == game.table.id
    return (
        ours and status.hosted is not None and status.hosted.games > before + REMEMBERED_GAME_ENDS
    )


def _gives_way(game: GameLog, forked_at: int, waited: float | None) -> bool:
    """To another branch. One move may have been on its way when the table split."""
    return waited is not None and (
        len(game.moves) <= forked_at + 1 or waited > WAIT_BEFORE_JOINING_FORK
    )
