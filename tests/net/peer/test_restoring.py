"""Laptops that come back to a table which nobody hosts any more."""

import pytest

from net.api.intents import Sit
from net.model.actions import (
    AddBot,
    SetChild,
    SetFace,
    SetOption,
    SetYoungest,
)
from net.model.table import Phase
from tests.simulator.tables import Party, stacked


def go_back(party, *machines):
    for machine in machines:
        machine.start(Sit(back_to=machine.disk.tables.all()[0]))
        party.wait(3)


def facts(table):
    seats = [(m.name, m.face, m.child, m.head_start.ms, m.bot) for m in table.seats]
    return seats, table.scores, table.match, table.options.turn_timer, table.options.locked


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
@pytest.mark.parametrize("end", ["kill", "quit", "lose_power"])
def test_a_table_at_a_result_comes_back_whole_whoever_is_first(order, end):
    ana, ben, zoe = party = Party()
    party.do(
        ana,
        SetOption("match_wins", 3),
        SetChild(zoe.scene.me, True),
        SetOption("locked", True),
        AddBot(),
    )
    party.do(ben, SetFace("monkey"), SetOption("turn_timer", 30))
    with stacked("red tiger", "red lion", "red zebra", "red hippo"):
        party.do(ana, SetYoungest(ana.scene.me))
        party.deal().play(ana, "red tiger")
    party.until(lambda: all(m.scene.table.phase is Phase.OVER for m in party), 5)
    party.wait(1)
    before = facts(ana.scene.table)
    for machine in party:
        getattr(machine, end)()
    go_back(party, *(party.players[number] for number in order))
    assert [facts(machine.scene.table) for machine in party] == [before] * 3
    assert before[2].winners == (ana.scene.me,)


def test_whoever_left_first_does_not_undo_what_the_others_changed_afterwards():
    ana, ben = party = Party(2)
    ana.quit()
    party.wait(5)
    party.do(ben, SetOption("match_wins", 5))
    party.wait(1)
    ben.quit()
    go_back(party, ana, ben)
    assert ana.scene.table == ben.scene.table and ana.scene.table.match.to == 5


def test_an_old_lock_does_not_keep_a_lone_player_from_new_company():
    (ana,) = party = Party(1)
    party.do(ana, SetOption("locked", True))
    party.wait(1)
    ana.kill()
    go_back(party, ana)
    ben = party.arrive("Ben")
    assert [member.name for member in ben.scene.table.people] == ["Ana", "Ben"]
