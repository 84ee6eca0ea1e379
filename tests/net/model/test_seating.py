from random import Random

import pytest

from engine.game import Rules
from net.model.actions import SetChild, SetHeadStart
from net.model.member import CHILD_HEAD_START_MS, HeadStart, Member
from net.model.options import TableOptions
from net.model.returning import with_options_of
from net.model.seating import changed, with_options, with_seat_action
from net.model.table import Table

ZOE = "a" * 16
ON, OFF = SetChild(ZOE, True), SetChild(ZOE, False)


def after(*options, table=None):
    table = table or Table(id=ZOE, name=None, host=ZOE, seats=(Member(id=ZOE, name="Zoé"),))
    for option in options:
        table = with_seat_action(table, option, Random(0))
    return table


@pytest.mark.parametrize(
    ("options", "ms"),
    [
        ([ON, OFF], 0),
        ([SetHeadStart(ZOE, 200), ON], CHILD_HEAD_START_MS),
        ([SetHeadStart(ZOE, 200), ON, OFF], 200),
        ([SetHeadStart(ZOE, 200), ON, ON, OFF, OFF], 200),
        ([SetHeadStart(ZOE, 200), ON, OFF, SetHeadStart(ZOE, 0), ON, OFF], 0),
        ([ON, SetHeadStart(ZOE, 700), OFF], 700),
    ],
)
def test_turning_child_off_gives_back_the_head_start_that_was_set_by_hand(options, ms):
    assert after(*options).seats[0].head_start.ms == ms


def test_it_outlasts_levelling_and_leaving_the_table():
    table = changed(
        after(SetHeadStart(ZOE, 200), ON),
        ZOE,
        head_start=HeadStart(ms=830, adjusts_itself=True, set_by_hand_ms=200),
    )
    back = with_options_of(table.seats[0], Member(id=ZOE, name="Zoé"))
    table = Table(id=ZOE, name=None, host=ZOE, seats=(back,))
    assert after(OFF, table=table).seats[0].head_start.ms == 200


def test_rules_that_were_chosen_while_another_laptop_hosted_give_way_to_our_hosts():
    ours = TableOptions(rules=Rules.QUICK, rules_while_hosted_by="a" * 16)
    theirs = TableOptions(
        rules=Rules.TWINS, rules_while_hosted_by="b" * 16, turn_timer=60, revision=3
    )
    options = with_options(
        Table(id="c" * 16, name=None, host="a" * 16, options=ours), theirs
    ).options
    assert (options.rules, options.turn_timer) == (Rules.QUICK, 60)
