"""Forks a game that lacks a quorum, and chooses which host a game that cannot go on should join."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from net.api.scene import Changed
from net.context import Context
from net.matchmaking.merging import best, is_playing_on
from net.model import seating
from net.model.changes import TableChange
from net.model.fields import new_id
from net.model.log import Forked, GameLog, Voted
from net.model.table import REMEMBERED_GAME_ENDS, Table
from net.takeover.election import proven_status_of
from net.wire.dialer import RemotePeer

# Joining a fork undoes the moves that we made after it split off. So if there are any, we first
# wait this many seconds for our own players, who may have dropped out only briefly.
WAIT_BEFORE_JOINING_FORK = 30.0


def fork(context: Context, game: GameLog, voters: Container[str], by: Iterable[str]) -> Table:
    """Go on with the game under a new id, with only `voters` in its roster, and return the table.

    Bots play for the other laptops' players. `by` holds the ids of the members who chose to go on.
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
    """Choose the host that a laptop with this unfinished game should join, if there is one.

    The best is a host at whose table the game has ended, then the game's host with the highest
    term, then the host of a fork of the game, then a host at whose table a fork has ended.
    `waited` is how many seconds the game has lacked a quorum. If it is None, the game may yet go
    on by itself, and no fork is chosen.
    """
    choices = []
    for remote in remotes:
        status, raft = remote.status, proven_status_of(remote.connection, game)
        hosts_our_table = status.hosted and status.table == game.table.id
        if raft and raft.hosting:
            is_a_fork = game.setup.id in raft.forked_from
            if raft.game == game.setup.id:
                choices.append((1, -raft.term, remote))
            elif is_a_fork and _should_join_fork(game, raft.forked_at, waited):
                choices.append((2, 0, remote))
        elif hosts_our_table and (end := game.end_among(status.game_ends)):
            if end.game == game.setup.id:
                choices.append((0, 0, remote))
            elif _should_join_fork(game, end.forked_at, waited):
                choices.append((3, 0, remote))
    return min(choices, key=lambda choice: choice[:2])[2] if choices else None


def has_older_term(host: RemotePeer, game: GameLog) -> bool:
    """Whether that laptop is in the same game as we are, but in an earlier term."""
    raft = host.status.raft
    return raft is not None and raft.game == game.setup.id and raft.term < game.term


def host_that_went_on(
    table: Table, game: GameLog | None, remotes: list[RemotePeer], waited: float
) -> RemotePeer | None:
    """While our own host waits for missing players, find another host under whom they play on."""
    others = [remote for remote in remotes if remote.status.member != table.host]
    if game:
        host = host_for(game, others, waited)
        return None if host and has_older_term(host, game) else host
    # A spectator has no table key with which to check a host's term, so it joins any host of its
    # table whose game is going on.
    at_our_table = (remote for remote in others if remote.status.table == table.id)
    return best(remote for remote in at_our_table if is_playing_on(remote, table))


def has_ended(game: GameLog, remotes: list[RemotePeer], waited: float) -> bool:
    """Whether a laptop proves that the game has ended, and nobody at its table can show us how."""
    ended = False
    for status in (remote.status for remote in remotes):
        if end := game.end_among(status.game_ends):
            if status.table == game.table.id and status.may_go_on and not status.is_hostless:
                return False
            ended |= end.game == game.setup.id or _should_join_fork(game, end.forked_at, waited)
    return ended


def has_moved_on(game: GameLog, remote: RemotePeer) -> bool:
    """Whether that laptop hosts our table, and has played too many games to remember ours."""
    summary = remote.status.hosted
    if summary is None or remote.status.table != game.table.id:
        return False
    return summary.games > game.setup.games + REMEMBERED_GAME_ENDS


def _should_join_fork(game: GameLog, forked_at: int, waited: float | None) -> bool:
    """Whether to give up our own log for a fork that split off after `forked_at` moves.

    We may have one move more than that without having played on, since a move may have been on its
    way when the network split.
    """
    has_played_on = len(game.moves) > forked_at + 1
    return waited is not None and (not has_played_on or waited > WAIT_BEFORE_JOINING_FORK)
