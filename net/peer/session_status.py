"""Describes a session to its screen, to other laptops and to mDNS, and says whom it should call."""

from msgspec.structs import replace

from net.api.scene import PlayersElsewhere, Scene, Waiting, WayOut
from net.context import Context
from net.guest.guest import Guest
from net.guest.playback import GamePlayback
from net.matchmaking import apart
from net.model.fields import Contact, Endpoint
from net.model.log import GameLog
from net.model.member import Presence, endpoints_of
from net.model.names import same_name
from net.model.summary import TableSummary, summary_of
from net.model.table import REMEMBERED_GAME_ENDS, GameEnds, OtherTable, Phase, Table, with_game_end
from net.peer.session import Session
from net.peer.states import Connected, Electing, Following, Hosting, Seeking, State
from net.wire.messages import PeerStatus, RaftStatus
from net.wire.peer_io import Found


def scene_of(session: Session) -> Scene:
    """What the laptop's own screen shows."""
    context, table = session.context, session.context.table
    if table is None or session.table_is_gone:
        return Scene(joining=True)
    waiting = _waiting(session, table)
    scene = scene_at(table, context, session.playback, session.admitted_guest, waiting)
    return replace(scene, elsewhere=_elsewhere(session))


def scene_at(
    table: Table,
    context: Context,
    playback: GamePlayback,
    guest: Guest | None,
    waiting: Waiting | None,
) -> Scene:
    """The part of a scene that is built in the same way for a laptop and for a phone."""
    setup, view = playback.setup, playback.view
    # A table says that it is playing just before its deal is shown.
    is_an_earlier_game = setup is not None and setup.commitment != table.commitment
    if table.phase is Phase.LOBBY or (table.phase is Phase.PLAYING and is_an_earlier_game):
        setup = view = None
    deal_at = None
    if guest and guest.admitted and table.deal_at is not None:
        deal_at = table.deal_at - guest.connection.clock.offset
    dropped = {member.name for member in table.people if member.presence is Presence.DROPPED}
    return Scene(
        me=context.id,
        table=table,
        solo=context.identity.solo,
        reconnecting=not (guest and guest.admitted and guest.in_step),
        waiting=waiting,
        asleep=tuple(name for name in waiting.names if name in dropped) if waiting else (),
        deal_at=deal_at,
        setup=setup if view else None,
        view=view,
        gorilla=playback.gorilla if view else None,
        scheduled_reveal=playback.scheduled_reveal,
        jammed_until=playback.slap_key.jammed_until,
        bot_moves_at=playback.bot_moves_at,
        waited=playback.waited if view else 0,
        bot_won=playback.bot_won if view else None,
    )


def waiting_at(table: Table, me: str) -> Waiting | None:
    """Whom the table's host says that it is waiting for.

    A player may choose to go on. If every player has gone, a newcomer may start another game.
    """
    names = tuple(member.name for member in table.seats if member.id in table.waiting_for)
    member, way_out = table.member(me), None if table.seat_of(me) is None else WayOut.GO_ON
    if table.is_deserted and member and member.wants_seat:
        way_out = WayOut.NEW_DEAL
    return Waiting(names, way_out) if names else None


def other_table(session: Session) -> OtherTable | None:
    """The table to which `JoinThem` would lead.

    While our game is going on, only the host looks for such a table, and guests use what it found.
    """
    table, game, remotes = session.context.table, session.context.game_id, session.remotes
    if table and session.stalled:
        with_our_players = apart.where_our_players_are(table, game, remotes)
        return with_our_players or apart.where_to_go_instead(table, game, remotes)
    return table.other_table if table and session.admitted else None


def unjoined_new_table(session: Session) -> Table | None:
    """The session's table, if we have only just opened or restored it, and nobody has joined."""
    table = session.context.table
    if not isinstance(session.state, Hosting) or session.context.identity.solo or table is None:
        return None
    is_new = table.just_restored or not (table.games or table.options.locked)
    is_idle = table.phase is Phase.LOBBY and table.deal_at is None
    return table if is_new and is_idle and len(table.people) == 1 else None


def _elsewhere(session: Session) -> PlayersElsewhere | None:
    other, game = other_table(session), session.context.game
    if other is None:
        return None
    our_games = {session.set_aside, game.setup.commitment if game else None} - {None}
    return PlayersElsewhere(other.names, other.phase, other.commitment in our_games)


def _waiting(session: Session, table: Table) -> Waiting | None:
    match session.state:
        case Electing(takeover):
            return takeover.waiting
        case Following() | Hosting():
            return waiting_at(table, session.context.id)
        case Seeking() if session.stalled:
            here = {remote.status.member for remote in session.remotes}
            names = tuple(member.name for member in table.people if member.laptop not in here)
            if names:
                return Waiting(names, None)
    return None


def status_of(session: Session, earlier: GameEnds) -> PeerStatus:
    """The status that the session sends to other laptops.

    `earlier` holds the ends of this laptop's earlier games. They tell a laptop that still has one
    of those games that it need not wait for the other players.
    """
    context, state = session.context, session.state
    table = state.host.members.table if isinstance(state, Hosting) else context.table
    if table is None or context.identity.solo or session.table_is_gone:
        return PeerStatus(game_ends=earlier)
    win = context.log and context.log.win
    ends = with_game_end(table.game_ends, win) if win else table.game_ends
    ends = (*(end for end in earlier if end not in ends), *ends)[-REMEMBERED_GAME_ENDS:]
    host = table.member(table.host) if isinstance(state, Following) and session.admitted else None
    hostless = isinstance(state, Electing) and session.stalled
    has_summary = hostless or _takes_guests(state)
    return PeerStatus(
        member=context.id,
        table=table.id,
        origin=table.origin,
        summary=summary_of(table, context.id, hostless) if has_summary else None,
        host=host.device.contact if host else None,
        could_host=isinstance(state, Seeking) and session.may_host(table),
        game_ends=ends,
        writing=isinstance(state, Electing) and bool(state.takeover.election.unsaved_votes),
        raft=_raft_status(state, context.game) if context.game else None,
    )


def _takes_guests(state: State) -> bool:
    """Whether we host, or have won an election and wait for a guest to bring us a share."""
    elected = isinstance(state, Electing) and state.takeover.election.won
    return elected or isinstance(state, Hosting)


def _raft_status(state: State, game: GameLog) -> RaftStatus:
    electing, hosting = isinstance(state, Electing), _takes_guests(state)
    return RaftStatus(
        game=game.setup.id,
        commitment=game.setup.commitment,
        forked_from=game.setup.forked_from,
        forked_at=game.setup.forked_at,
        term=game.term,
        freshness=game.freshness if electing else (0, 0),
        hosting=hosting,
        hostless=electing and not hosting,
        needs_share=electing and hosting,
        voters=tuple(sorted(game.voters)),
        go_on_asked_by=state.takeover.go_on_asked_by if isinstance(state, Electing) else None,
        would_go_on=isinstance(state, Electing) and state.takeover.would_go_on,
    )


def announced_summary(session: Session) -> TableSummary | None:
    """What the session announces over mDNS, or None if it announces nothing."""
    match session.state:
        case _ if session.context.identity.solo:
            pass
        case Hosting(host=host):
            return summary_of(host.members.table, session.context.id)
        case Electing() if table := session.context.table:
            return summary_of(table, session.context.id, hostless=True)
    return None


def is_looking(session: Session) -> bool:
    """Whether the session needs to hear of other tables and other hosts."""
    state, table = session.state, session.context.table
    if table is None or session.context.identity.solo:
        return not session.context.identity.solo
    if isinstance(state, Hosting):
        # A player who dropped out of this game, or out of the game that we set aside for it, may
        # come back at a new address.
        lost = table.people + (table.departed if session.set_aside else ())
        if table.phase is not Phase.PLAYING or any(m.presence is Presence.DROPPED for m in lost):
            return True
    return not isinstance(state, Connected) or bool(table.waiting_for)


def worth_calling(session: Session, found: Found) -> list[Endpoint]:
    """The endpoints, of those that mDNS has found, that the session should call.

    A host that is not waiting for players calls only tables of its own name, since it can merge
    with no others. Calling every table in an office would drain the battery.
    """
    table = session.context.table
    if table is None or table.waiting_for or not isinstance(session.state, Hosting):
        return list(found)
    return [at for at, name in found.items() if name is None or same_name(name, table.name)]


def known_endpoints(session: Session) -> list[Endpoint]:
    """The endpoints that the session keeps calling, so that its laptops can meet without mDNS."""
    state, table = session.state, session.context.table
    if table is None or session.context.identity.solo:
        return []
    others = [m for m in table.people if m.laptop != session.context.id]
    hosts: list[Contact | None] = []
    match state:
        case Following():
            return endpoints_of(others) if table.waiting_for else _other_voters(session, table)
        case Hosting():
            others = [m for m in others if table.waiting_for or m.presence is Presence.DROPPED]
            others += [m for m in table.departed if m.presence is Presence.DROPPED]
            hosts = [remote.status.host for remote in session.remotes]
        case _:
            if isinstance(state, Seeking) and state.merge:
                hosts.append(state.merge.contact)
            hosts += [each.status.host for each in session.remotes if each.status.table == table.id]
    return endpoints_of(others) + [at for host in hosts if host for at in host.endpoints]


def _other_voters(session: Session, table: Table) -> list[Endpoint]:
    """Where the game's other guests with a vote listen.

    If the host is lost, connections that are already open save the election two round trips.
    """
    game = session.context.game
    voters = {*game.setup.roster} - {game.me, table.host} if game else set()
    here = (m for m in table.people + table.spectators if m.id in voters and m.is_connected)
    return endpoints_of(here, most=1)
