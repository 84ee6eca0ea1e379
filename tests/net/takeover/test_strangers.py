from msgspec.structs import replace

from net.api.intents import Sit
from net.wire.messages import RequestVote, Vote
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party


def test_a_stranger_gets_no_vote():
    party = Party(2).deal()
    ana, ben = party
    ana.kill()
    stranger = Stranger(party, ben)
    stranger.send(RequestVote("0" * 16, 99, (99, 99), bytes(16)))
    assert not stranger.got(Vote) and ben.process.peer.session.context.log.term == 1


def test_a_stranger_who_claims_to_host_the_game_is_not_followed():
    party = Party(2).deal()
    ana, ben = party
    status = ana.process.peer.listener._status
    ana.kill()
    impostor = party.arrive("Eve", Sit(name="other"))
    false = replace(status, raft=replace(status.raft, term=9))
    impostor.process.peer.listener.announce(false, bytes(32))
    impostor.process.peer.listener.announce = lambda status, key: None
    party.wait(5)
    assert ben.scene.waiting and len(impostor.scene.table.seats) == 1
