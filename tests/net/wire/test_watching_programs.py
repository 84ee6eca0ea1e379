"""The three messages with which the manual says that another program can watch a table."""

import msgpack
import pytest

from net.model.actions import AddBot, SetChild, WantSeat
from net.wire.messages import CloseReason, Hello
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party

HELLO = {"type": "hello", "version": 1}
CONTACT = {"addresses": [], "port": 0}
JOIN = {"type": "join", "token": bytes(16), "name": "TV", "contact": CONTACT, "spectate": True}
PING = {"type": "ping", "sent": 0.0}


class Watcher(Stranger):
    """It knows nothing of our classes: it sends and reads plain maps."""

    def __init__(self, party, *messages):
        self.maps, self._unread = [], b""
        super().__init__(party, party.players[0], hello=None)
        bodies = map(msgpack.packb, messages)
        self.send(*(len(body).to_bytes(4) + body for body in bodies))
        party.wait(0.1)

    def received(self, data):
        self._unread += data
        while self._unread:
            end = 4 + int.from_bytes(self._unread[:4])
            self.maps.append(msgpack.unpackb(self._unread[4:end]))
            self._unread = self._unread[end:]

    def latest(self, kind):
        return [fields for fields in self.maps if fields["type"] == kind][-1]


def test_a_watcher_is_sent_the_promised_keys_of_the_table():
    party = Party(1)
    ana = party.players[0]
    party.do(ana, AddBot(), SetChild(ana.scene.me, True))
    watcher = Watcher(party, HELLO, JOIN, PING)
    table = watcher.latest("tableis")["table"]
    assert {"id", "name", "host", "phase", "seats", "spectators", "scores"} <= table.keys()
    person, bot = table["seats"]
    assert (person["id"], person["name"], person["child"]) == (table["host"], "Ana", True)
    assert (person["face"], bot["bot"]) == ("zebra", "gentle")
    assert [member["name"] for member in table["spectators"]] == ["TV"]
    assert watcher.latest("pong")["sent"] == 0.0


def test_a_watcher_is_shown_the_game_with_no_hand():
    party = Party(1).deal()
    show = Watcher(party, HELLO, JOIN, PING).latest("show")
    assert {"start", "events", "bookmark", "setup", "view"} <= show.keys()
    assert show["events"][0] == {"type": "dealt", "first": 0, "hands": [[None] * 6] * 3}
    assert (show["view"]["counts"], show["view"]["hand"]) == ([6, 6, 6], [])


def test_a_watcher_gets_no_seat_by_joining_or_by_asking_later():
    party = Party(1)
    refused = Watcher(party, HELLO, JOIN | {"spectate": False})
    assert refused.latest("bye")["reason"] == CloseReason.CALLER_MUST_UPDATE
    Watcher(party, HELLO, JOIN).send(WantSeat(True))
    assert [member.name for member in party.players[0].scene.table.seats] == ["Ana"]


@pytest.mark.parametrize("hello", [Hello(version=1, oldest=1, port=47474), Hello(version=0)])
def test_an_older_laptop_is_told_to_update_even_if_it_would_only_watch(hello):
    party = Party(1)
    caller = Stranger(party, party.players[0], hello).join(spectate=True)
    assert caller.farewell == CloseReason.CALLER_MUST_UPDATE
    assert caller.got(Hello)[0].oldest == 2
