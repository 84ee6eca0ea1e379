from net.api.intents import Sit
from net.model.actions import Deal
from tests.simulator.machine import Machine
from tests.simulator.tables import Party


def test_a_game_waits_while_every_phone_sleeps_and_goes_on_when_one_wakes():
    party = Party(0)
    television = Machine(party.network, "TV")
    television.start(Sit(spectate=True))
    ana, ben = (party.add_phone(television, name) for name in ("Ana", "Ben"))
    party.do(ana, Deal(0))
    party.until(lambda: television.scene.view, 5)
    for phone in (ana, ben):
        phone.sleep()
    party.wait(120)
    assert (television.scene.view.turns, television.scene.waiting.names) == (0, ("Ana", "Ben"))
    ben.wake()
    party.until(lambda: television.scene.view.turns and not ben.scene.waiting, 20)
