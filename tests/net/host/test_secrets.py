from collections import defaultdict

import msgspec
import pytest

from engine.cards import Card
from engine.events import Dealt, Drew, Played
from net.api.intents import Resume, Sit
from net.api.scene import Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from net.model.shares import share_of, table_key
from net.wire.frames import FrameDecoder
from net.wire.messages import VERSION, CloseReason, Hello, Join, SeatProof, Show
from tests.simulator.machine import Machine
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party


def cards_in(value):
    """Every card anywhere in a message."""
    if isinstance(value, Card):
        yield value
    elif isinstance(value, msgspec.Struct | tuple):
        for part in value if isinstance(value, tuple) else msgspec.structs.astuple(value):
            yield from cards_in(part)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("host_dies", [False, True])
def test_before_the_win_the_bytes_sent_to_a_guest_or_spectator_hold_no_secret(seed, host_dies):
    party, sent, hosts = Party(0, seed=seed), defaultdict(list), set()
    party.network.on_send = lambda source, target, data: sent[target].append(data)
    plan = AutoplaySettings(pace=0.2, start_at=4)
    players = [party.arrive(name, autoplay=plan) for name in ("Ana", "Ben", "Zoé", "Dan")]
    tv = party.arrive("TV", Sit(spectate=True))
    party.until(lambda: len(tv.events) > 8)
    secret = players[0].process.peer.session.context.log.seed
    if host_dies:
        players[0].kill()
    party.until(lambda: hosts.update(m for m in players if m.hosts) or tv.wins)
    party.wait(0.1)

    for viewer in [tv, *(m for m in players[1:] if m not in hosts)]:
        seat = viewer.scene.view.seat
        messages = [m for data in sent[viewer] for m in FrameDecoder().feed(data)]
        win = next(n for n, m in enumerate(messages) if isinstance(m, Show) and m.seed)
        before = b"".join(map(msgspec.msgpack.encode, messages[:win]))
        others_shares = [share_of(secret, other) for other in range(4) if other != seat]
        key = [table_key(secret)] if seat is None else []
        assert not any(hidden in before for hidden in (secret, *others_shares, *key))

        allowed = set()
        for message in messages[:win]:
            for event in message.events if isinstance(message, Show) else ():
                match event:
                    case Dealt(_, hands) if seat is not None:
                        allowed.update(hands[seat])
                    case Drew(drawer, cards) if drawer == seat:
                        allowed.update(cards)
                    case Played(_, card):
                        allowed.add(card)
            for entry in getattr(message, "entries", ()):  # cards that have been laid
                allowed.update(cards_in(entry))
            assert set(cards_in(message)) <= allowed
        assert len(allowed) > 5


def test_the_same_name_does_not_reclaim_a_seat():
    party = Party(3).deal()
    party.players[1].kill()
    namesake = party.arrive("Ben")
    assert namesake.scene.view.seat is None
    assert namesake.scene.table.member(namesake.scene.me).name == "Ben 2"


def test_without_the_share_not_even_the_seats_token_reclaims_it_or_unseats_the_host():
    party = Party(3).deal()
    ana, ben, _ = party
    game = ben.process.peer.session.context.log
    claim = SeatProof(
        game=game.setup.id,
        commitment=game.setup.commitment,
        seats=(1,),
        term=99,
        terms=(),
        proof=bytes(16),
    )
    for attempt in (None, claim):
        stranger = Stranger(party, ana)
        stranger.send(
            Join(token=game.opened.token, name="Ben", contact=ben.contact, seat_proof=attempt)
        )
        assert stranger.farewell == CloseReason.NO_SHARE and not stranger.got(Show)
    assert ana.hosts and not ben.scene.reconnecting


def test_a_returning_laptop_replaces_its_old_connection_which_stays_away():
    party = Party(3).deal()
    ben = party.players[1]
    copy = Machine(party.network, "Ben")
    for game, records in ben.disk.files.items():
        copy.disk.files[game] = []
        copy.disk.write(game, *records)
    copy.start(Resume(*copy.disk.files))
    party.wait(10)
    assert copy.scene.view.seat == 1
    assert (ben.scene.table, ben.notifications(Problem)[0].kind) == (None, ProblemKind.REPLACED)


def test_a_laptop_whose_own_late_join_replaces_it_is_not_sent_home():
    party = Party(1)
    hello = Hello(version=VERSION, process="1" * 16)
    join = Join(token=b"Ben", name="Ben", contact=party.players[0].contact)
    live, late = (Stranger(party, party.players[0], hello) for _ in range(2))
    live.send(join)
    late.send(join)
    assert live.farewell == CloseReason.LOST
