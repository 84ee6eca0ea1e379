"""How a visit looks from outside: to the screen, to other laptops, and to discovery."""

from msgspec.structs import replace

from net.api.scene import Scene, Waiting, WayOut
from net.matchmaking.merging import poster_of
from net.model.table import Endpoint, Phase, Presence, Table, with_win
from net.peer.session import Visit
from net.wire.messages import Notice, Standing
from net.wire.world import Advert

WATCHER_PATIENCE = 3.0


def scene_of(visit: Visit, home: Scene) -> Scene:
    place, guest, showing, table = visit.place, visit.guest, visit.showing, visit.place.table
    if table is None or visit.adrift:
        return replace(home, joining=True)
    setup, view = showing.setup, showing.view
    playing = table.phase is Phase.PLAYING
    # A table says that it is playing just before its deal is shown.
    if table.phase is Phase.LOBBY or (playing and setup and setup.commitment != table.commitment):
        setup = view = None
    deal_at = None
    if guest and guest.admitted and table.deal_at is not None:
        deal_at = table.deal_at - guest.line.clock.offset
    return replace(
        home,
        me=place.id,
        table=table,
        solo=place.solo,
        reconnecting=not (guest and guest.admitted and guest.in_step),
        waiting=_waiting(visit, table),
        deal_at=deal_at,
        setup=setup if view else None,
        view=view,
        gorilla=showing.gorilla if view else None,
        jammed_until=showing.hand.jammed_until,
        bot_moves_at=showing.bot_moves_at,
    )


def _waiting(visit: Visit, table: Table) -> Waiting | None:
    if visit.takeover:
        return visit.takeover.waiting
    if visit.guest and table.waiting_for:
        names = tuple(member.name for member in table.seats if member.id in table.waiting_for)
        return Waiting(names, WayOut.GO_ON if visit.place.game else None)
    waited = visit.place.world.now() - visit.lost_at
    if not visit.guest and table.phase is Phase.PLAYING and waited > WATCHER_PATIENCE:
        here = {neighbour.notice.member for neighbour in visit.neighbours}
        names = tuple(member.name for member in table.people if member.id not in here)
        return Waiting(names, None) if names else None
    return None


def notice_of(visit: Visit) -> Notice:
    place, guest, takeover = visit.place, visit.guest, visit.takeover
    table = visit.host.room.table if visit.host else place.table
    if table is None or place.solo or visit.adrift:
        return Notice()
    elected = takeover is not None and takeover.election.won
    hosting = elected or visit.host is not None
    win = place.log and place.log.win
    standing = None
    if game := place.game:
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
        member=place.id,
        table=table.id,
        poster=poster_of(table, place.id) if hosting else None,
        host=host.contact if host else None,
        could_host=not (guest or game) and table.seat_of(place.id) is not None,
        wins=with_win(table.wins, win) if win else table.wins,
        standing=standing,
    )


def advert_of(visit: Visit) -> Advert | None:
    table = visit.host.room.table if visit.host else visit.place.table
    if table is None or visit.place.solo or not (visit.host or visit.takeover):
        return None
    return Advert(table.name, table.phase if visit.host else None, len(table.seats))


def is_looking(visit: Visit) -> bool:
    """Whether it has any use for other tables and other hosts."""
    table = visit.place.table
    if table is None or visit.place.solo:
        return not visit.place.solo
    between_games = visit.host is not None and table.phase is not Phase.PLAYING
    return between_games or not visit.guest or bool(table.waiting_for)


def acquaintances(visit: Visit) -> list[Endpoint]:
    """Whom it keeps calling, so that a table needs no multicast to find itself again."""
    table, host = visit.place.table, visit.host
    if table is None or visit.place.solo:
        return []
    members = [m for m in table.people if m.id != visit.place.id]
    if visit.guest and not table.waiting_for:
        members = [m for m in members if host and m.presence is Presence.DROPPED]
    if host and table.phase is not Phase.PLAYING:
        members += [m for m in host.room.regulars.values() if m.presence is Presence.DROPPED]
    contacts = [member.contact for member in members]
    if not visit.guest:
        contacts.append(visit.moving.contact if visit.moving else None)
        contacts += [n.notice.host for n in visit.neighbours if n.notice.table == table.id]
    return [endpoint for contact in contacts if contact for endpoint in contact.endpoints]
