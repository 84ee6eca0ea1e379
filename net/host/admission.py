"""Decides whether a caller who asks to join is let in, and as which member of the table."""

from contextlib import suppress

from msgspec.structs import replace

from net.host.members import ConnectedGuest, Members, as_seen
from net.model import restoring, returning, seating
from net.model.changes import TableChange
from net.model.log import GameLog
from net.model.member import CHILD_HEAD_START, Device, HeadStart, Member, Presence
from net.model.shares import id_of, proves_shares, share_of
from net.wire.connection import Incoming
from net.wire.frames import ProtocolError
from net.wire.messages import CloseReason, Join, TableChanged


def proven_seats(game: GameLog, connection: Incoming, join: Join) -> tuple[int, ...]:
    """The seats of this game whose shares the caller proves that it holds."""
    proof, seed = join.seat_proof, game.seed
    if proof is None or seed is None or max(proof.seats) >= len(game.setup.seats):
        return ()
    shares = {seat: share_of(seed, seat) for seat in proof.seats}
    is_true = proves_shares(proof.proof, shares, connection.ours.challenge, proof.term)
    return proof.seats if is_true else ()


def admit(
    members: Members, id: str, connection: Incoming, join: Join, holds_shares: bool
) -> ConnectedGuest:
    """Raises `ProtocolError` to turn the caller away."""
    if connection.may_only_watch and not join.spectate:
        raise ProtocolError(CloseReason.CALLER_MUST_UPDATE)
    if join.phone and not members.is_a_connected_laptop(join.phone.laptop, besides=id):
        raise ProtocolError(CloseReason.NOT_HOSTING)  # The phone tries again after its laptop.
    table = members.table
    member = table.member(id)
    known = member or next((each for each in table.departed if each.id == id), None)
    removed_by = known.attendance.removed_by if known else ()
    if known and removed_by:
        connection.send(TableChanged(TableChange.REMOVED, removed_by, known.name))
    if member and (member.bot or member.presence is Presence.REMOVED):
        raise ProtocolError(CloseReason.REMOVED)
    other_ids = tuple(map(id_of, join.other_tokens))
    ids = [] if removed_by else [id, *other_ids]
    was_here = holds_shares or any(returning.is_known(table, each) for each in ids)
    if table.keeps_newcomers_out and not (member or was_here):
        raise ProtocolError(CloseReason.LOCKED)
    # We may be hosting from an older copy of the table than the one that this guest has.
    if was_here and join.options and join.options.revision > table.options.revision:
        members.change(seating.with_options(table, join.options))
    if join.copy:
        members.change(restoring.caught_up(members.table, join.copy))
    if member is None:
        _add_member(members, id, connection, join)
    elif not join.spectate:  # They may have stopped watching while the table had no host.
        with suppress(seating.Refused):
            members.change(seating.with_seat_wanted(members.table, id, True))
    guest = members.connect(id, connection, join)
    members.revise(seating.renamed(members.table, id, join.name))
    table = seating.changed(
        members.table, id, person=join.person, other_ids=other_ids, is_a_program=join.is_a_program
    )
    table = seating.with_split_results(table, join.split_results)
    members.change(returning.with_scores_updated(table))
    return guest


def _add_member(members: Members, id: str, connection: Incoming, join: Join) -> None:
    """Someone who was at the table before gets their name, animal and head start back."""
    table = members.table
    member = Member(
        id=id,
        name=join.name,
        child=join.child,
        face=join.face or join.given_face,
        wished_face=join.face,
        came_as_child=join.child,
        head_start=CHILD_HEAD_START if join.child else HeadStart(),
        device=Device(contact=as_seen(connection, join.contact)),
    )
    # The table reserves the name of anyone who left with a score. If that was this same player
    # under another token, free the name, so that they do not come back as "Ben 2".
    for token in join.other_tokens:
        table = returning.forgotten(table, id_of(token))
    if former := next((each for each in table.departed if each.id == id), None):
        table = returning.forgotten(table, id)
        member = replace(member, name=former.name, given_name=former.given_name)
        member = returning.with_options_of(former, member)
    try:
        table = seating.admitted(table, member, join.spectate)
    except seating.Refused:
        # Seats that are kept for the last host's guests may soon be free, so the caller retries.
        reason = CloseReason.NOT_HOSTING if members.expected else CloseReason.TABLE_FULL
        raise ProtocolError(reason) from None
    if former:
        members.change(table)
    else:
        members.revise(table)
    # Someone who was here before a new match began would bring back a score that was cleared.
    if join.score and not (table.earlier_games and (former or join.options)):
        members.change(seating.with_score(members.table, id, join.score))
