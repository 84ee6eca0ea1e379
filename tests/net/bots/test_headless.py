import pytest

from net.bots.headless import AutoplaySettings
from tests.simulator.tables import Party


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_bot_leaves_the_deal_to_a_person_who_hosts_unless_told_otherwise(as_guest):
    party = Party(1)
    for name in ("Ben", "Zoé"):
        party.arrive(name, autoplay=AutoplaySettings(start_at=3, deals_as_guest=as_guest))
    party.wait(6)
    assert party.players[0].hosts
    assert (party.players[0].scene.view is not None) == as_guest
