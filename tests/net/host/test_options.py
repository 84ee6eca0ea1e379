"""After an election or a restart, the options with the highest revision win, whoever hosts."""

from net.api.intents import Sit
from net.model.actions import SetOption
from net.model.options import TableOptions
from net.wire.messages import Join
from tests.net.helpers import together, under_way
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party


def test_a_host_with_a_stale_copy_of_a_running_game_does_not_undo_the_lock():
    party = Party(3).deal()
    ana, ben, zoe = party
    stale, *others = sorted((ben, zoe), key=lambda machine: machine.scene.me)
    stale.kill()
    party.do(ana, SetOption("locked", True))
    for machine in (ana, *others):
        machine.kill()
    for machine in (stale, *others):
        machine.restart()
    party.until(lambda: under_way([stale, *others]) or stale.hosts, 10)
    party.wait(1)
    assert stale.hosts and stale.scene.table.options.locked


def test_a_table_restored_from_a_stale_copy_takes_the_later_options():
    party = Party(2)
    ana, ben = party
    ben.kill()
    party.do(ana, SetOption("turn_timer", 20))
    ana.kill()
    for machine in (ben, ana):
        machine.start(Sit(back_to=machine.disk.tables.all()[0]))
        party.wait(1)
    assert together(ana, ben) and ben.hosts and ben.scene.table.options.turn_timer == 20


def test_a_newcomer_brings_no_options():
    party = Party(1)
    (ana,) = party
    options = TableOptions(locked=True, revision=9)
    Stranger(party, ana).send(Join(token=b"e", name="Eve", contact=ana.contact, options=options))
    assert len(ana.scene.table.seats) == 2 and ana.scene.table.options == TableOptions()
