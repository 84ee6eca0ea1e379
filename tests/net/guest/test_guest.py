import pytest
from msgspec.structs import replace

from net.wire.messages import Show
from tests.net.helpers import assert_the_game_goes_on
from tests.simulator.tables import Party


@pytest.mark.parametrize("lie", [{"turn": 9}, {"counts": (6,)}, {"seat": 0}, {"pile": 10**9}])
def test_a_guest_leaves_a_malformed_host_and_comes_back_with_its_hand(lie):
    party = Party().deal()
    ana, ben, _ = party
    view, playback = ben.scene.view, ben.process.peer.session.playback
    show = Show(start=1, events=(), bookmark=playback.bookmark, view=replace(view, **lie))
    ana.process.peer.session.state.host.members.guests[ben.scene.me].connection.send(show)
    party.wait(0.1)
    assert ben.scene.reconnecting and ben.scene.view == view
    party.until(lambda: not ben.scene.reconnecting, 10)
    assert_the_game_goes_on(party)
