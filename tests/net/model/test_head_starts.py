import pytest
from msgspec.structs import replace

from engine.bots import Level
from engine.events import Raced
from net.model.head_starts import after_a_game
from net.model.member import CHILD_HEAD_START, Member
from net.model.table import Setup

CHILD = Member(id="0" * 16, name="Zoé", child=True, head_start=CHILD_HEAD_START)
PARENT = Member(id="1" * 16, name="Ana")
GRANNY = Member(id="2" * 16, name="Mei")
BOT = Member(id="3" * 16, name="Mimi", bot=Level.GENTLE)
OTHER_BOT = replace(BOT, id="4" * 16)


def child_after(seats, *races, stand_ins=()):
    """Each race is the seats' real times."""
    setup = Setup(id="a" * 16, commitment=b"", seats=seats, first=0, roster=(seats[0].id,))
    counted = (
        tuple(ms and ms - seat.head_start.ms for ms, seat in zip(race, seats, strict=True))
        for race in races
    )
    return after_a_game(setup, [Raced(0, times, (), stand_ins) for times in counted])[0]


@pytest.mark.parametrize(("slap", "head_start"), [(1040, 700), (300, 0), (2500, 1000)])
def test_a_childs_head_start_makes_up_the_difference_within_its_bounds(slap, head_start):
    assert child_after((CHILD, PARENT, BOT), (slap, 340, 1600)).head_start.ms == head_start


def test_a_head_start_follows_the_slowest_grown_up_as_a_race_counts_them():
    assert child_after((CHILD, PARENT, GRANNY), (1000, 340, 700)).head_start.ms == 300
    helped = GRANNY.with_head_start(ms=200)
    assert child_after((CHILD, PARENT, helped), (1000, 340, 700)).head_start.ms == 500


def test_with_no_grown_up_a_head_start_follows_the_slowest_bot():
    assert child_after((CHILD, BOT, OTHER_BOT), (1000, 600, 800)).head_start.ms == 200


def test_only_the_last_five_slaps_count_and_one_lapse_does_not():
    earlier = CHILD.with_head_start(recent_slaps_ms=(2000, 2000, 2000, 900, 900))
    child = child_after((earlier, PARENT, BOT), (900, 300, None), (2900, 300, None))
    assert (child.head_start.recent_slaps_ms, child.head_start.ms) == (
        (2000, 900, 900, 900, 2900),
        600,
    )


def test_a_head_start_stays_when_there_is_nothing_to_go_by():
    assert child_after((CHILD, PARENT, BOT), (1200, None, 900)).head_start.ms == 500
    assert child_after((CHILD, PARENT, BOT), (1200, 340, 900), stand_ins=(0,)).head_start.ms == 500
