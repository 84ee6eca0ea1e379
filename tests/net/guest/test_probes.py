from unittest.mock import patch

import pytest

from net.model.actions import Deal
from net.wire.connection import Outgoing
from tests.simulator.tables import Party


def pings_a_second(party, machine):
    connection, pinged, ping = (
        machine.process.peer.session.state.guest.connection,
        [],
        Outgoing._ping,
    )
    party.wait(0.6)
    with patch.object(Outgoing, "_ping", lambda each: pinged.append(each) or ping(each)):
        party.wait(0.6)
        pinged.clear()
        party.wait(4)
    return pinged.count(connection) / 4


def test_a_seat_probes_twice_a_second_between_games_and_at_the_full_rate_from_the_countdown():
    party = Party()
    ana, ben, _ = party
    assert pings_a_second(party, ben) == 2
    party.do(ana, Deal(10))
    assert pings_a_second(party, ben) == pytest.approx(11, abs=0.3)
    party.until(lambda: ben.scene.view, 10)
    assert pings_a_second(party, ben) == pytest.approx(11, abs=0.3)
