import pytest
from msgspec import msgpack

from engine.rules import MAX_SEATS
from net.model.fields import MAX_ADDRESSES, Contact
from net.model.identity import MAX_OTHER_TOKENS
from net.model.member import RECENT_SLAPS, Device, HeadStart, Member
from net.model.returning import remembered
from net.model.seating import MAX_SCORES
from net.model.table import (
    MAX_DEPARTED,
    MAX_MATCH_GAMES,
    MAX_SPECTATORS,
    MAX_SPLIT_RESULTS,
    REMEMBERED_GAME_ENDS,
    GameEnd,
    Score,
    Setup,
    SplitResult,
    Table,
)
from net.wire.messages import TableIs
from net.wire.unpacking import MAX_FRAME
from tests.simulator.tables import Party


@pytest.mark.parametrize(
    ("size", "present", "with_host", "without"),
    [(1, 1, True, True), (2, 1, True, False), (3, 1, False, False), (4, 2, True, False)],
)
def test_a_quorum_is_more_than_half_or_half_with_the_host(size, present, with_host, without):
    setup: Setup = Party(size).deal().players[0].scene.setup
    ids = setup.roster[:present]
    assert (setup.is_quorum(ids, host=ids[:1]), setup.is_quorum(ids)) == (with_host, without)


def test_a_table_at_every_limit_fits_in_one_frame():
    id, name = "f" * 16, "กิ" * 16  # These are 32 characters, of three bytes each.
    contact = Contact(tuple(f"192.168.100.{200 + n}" for n in range(MAX_ADDRESSES)), 65535)
    member = Member(
        id=id,
        name=name,
        given_name=name,
        person=id,
        other_ids=(id,) * MAX_OTHER_TOKENS,
        face="crocodile",
        wished_face="crocodile",
        child=True,
        came_as_child=True,
        seat_order=1000,
        head_start=HeadStart(ms=1000, adjusts_itself=True, recent_slaps_ms=(1000,) * RECENT_SLAPS),
        device=Device(contact=contact, phone_of=id),
    )
    (departed,) = remembered(Table(id=id, name=None, host=id), member.dropped()).departed
    score = Score(name, 1000, 1000, 1000, 123.4, id)
    table = Table(
        id=id,
        name=name,
        host=id,
        seats=(member,) * MAX_SEATS,
        spectators=(member,) * (MAX_SPECTATORS + MAX_SEATS),
        departed=(departed,) * MAX_DEPARTED,
        known_ids=(id,) * MAX_DEPARTED,
        scores=(score,) * MAX_SCORES,
        match_winners=(id,) * MAX_MATCH_GAMES,
        game_ends=(GameEnd(id, bytes(32)),) * REMEMBERED_GAME_ENDS,
        split_results=(SplitResult(bytes(32), id, id, (score,) * MAX_SEATS),) * MAX_SPLIT_RESULTS,
    )
    assert len(msgpack.encode(TableIs(table))) < MAX_FRAME
