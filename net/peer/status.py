"""How a visit looks from outside: to the screen, to other laptops, and to discovery."""

from msgspec.structs import replace

from net.api.scene import Scene, Waiting, WayOut
from net.matchmaking.merging import poster_of
from net.model.table import Endpoint, Phase, Presence, Table, with_win
from net.peer.session import Session
from net.wire.messages import Notice, Standing
from net.wire.world import Advert

WATCHER_PATIENCE = 3.0


def scene_of(session: Session, home: Scene) -> Scene:
    context, guest, playback, table = (
        session.context,
        session.guest,
        session.playback,
        session.context.table,
    )
    if table is None or session.adrift:
        return replace(home, joining=True)
    setup, view = playback.setup, playback.view
    playing = table.phase is Phase.PLAYING
    # A table says that it is playing just before its deal is shown.
    if table.phase is Phase.LOBBY or (playing and setup and setup.commitment != table.commitment):
        setup = view = None
    deal_at = None
    if guest and guest.admitted and table.deal_at is not None:
        deal_at = table.deal_at - guest.connection.clock.offset
    return replace(
        home,
        me=context.id,
        table=table,
        solo=context.solo,
        reconnecting=not (guest and guest.admitted and guest.in_step),
        waiting=_waiting(session, table),
        deal_at=deal_at,
        setup=setup if view else None,
        view=view,
        gorilla=playback.gorilla if view else None,
        jammed_until=playback.slap_key.jammed_until,
        bot_moves_at=playback.bot_moves_at,
    )


def _waiting(session: Session, table: Table) -> Waiting | None:
    if session.takeover:
        return session.takeover.waiting
    if session.guest and table.waiting_for:
        names = tuple(member.name for member in table.seats if member.id in table.waiting_for)
        return Waiting(names, WayOut.GO_ON if session.context.game else None)
    waited = session.context.world.now() - session.lost_at
    if not session.guest and table.phase is Phase.PLAYING and waited > WATCHER_PATIENCE:
        here = {neighbour.notice.member for neighbour in session.neighbours}
        names = tuple(member.name for member in table.people if member.id not in here)
        return Waiting(names, None) if names else None
    return None


def notice_of(session: Session) -> Notice:
    context, guest, takeover = session.context, session.guest, session.takeover
    table = session.host.members.table if session.host else context.table
    if table is None or context.solo or session.adrift:
        return Notice()
    elected = takeover is not None and takeover.election.won
    hosting = elected or session.host is not None
    win = context.log and context.log.win
    standing = None
    if game := context.game:
        standing = Standing(
            game=game.setup.id,
            commitment=game.setup.commitment,
            forked_from=game.setup.forked_from,
            forked_at=game.setup.forked_at,
            term=game.term,
            freshness=game.freshness if takeover else (0, 0),
            hosting=hosting,
            hostless=takeover is not None and not elected,
            needs_share=elected,
            would_go_on=takeover is not None and takeover.would_go_on,
        )
    host = table.member(table.host) if guest and guest.admitted and not hosting else None
    return Notice(
        member=context.id,
        table=table.id,
        poster=poster_of(table, context.id) if hosting else None,
        host=host.contact if host else None,
        could_host=not (guest or game) and table.seat_of(context.id) is not None,
        wins=with_win(table.wins, win) if win else table.wins,
        standing=standing,
    )


def advert_of(session: Session) -> Advert | None:
    table = session.host.members.table if session.host else session.context.table
    if table is None or session.context.solo or not (session.host or session.takeover):
        return None
    return Advert(table.name, table.phase if session.host else None, len(table.seats))


def is_looking(session: Session) -> bool:
    """Whether it has any use for other tables and other hosts."""
    table = session.context.table
    if table is None or session.context.solo:
        return not session.context.solo
    between_games = session.host is not None and table.phase is not Phase.PLAYING
    return between_games or not session.guest or bool(table.waiting_for)


def acquaintances(session: Session) -> list[Endpoint]:
    """Whom it keeps calling, so that a table needs no multicast to find itself again."""
    table, host = session.context.table, session.host
    if table is None or session.context.solo:
        return []
    members = [m for m in table.people if m.id != session.context.id]
    if session.guest and not table.waiting_for:
        members = [m for m in members if host and m.presence is Presence.DROPPED]
    if host and table.phase is not Phase.PLAYING:
        members += [m for m in host.members.regulars.values() if m.presence is Presence.DROPPED]
    contacts = [member.contact for member in members]
    if not session.guest:
        contacts.append(session.moving.contact if session.moving else None)
        contacts += [n.notice.host for n in session.neighbours if n.notice.table == table.id]
    return [endpoint for contact in contacts if contact for endpoint in contact.endpoints]
