"""A move must stay cheap on every laptop that it passes through."""

from collections import Counter

import pytest

from net.api.intents import Sit
from net.host.playing import Playing
from net.peer import session_status
from net.peer.navigator import Navigator
from net.peer.session import TABLE_GONE_AFTER
from tests.simulator.tables import Party, stacked

HANDS = (
    "red tiger, blue tiger, green tiger",
    "red lion, blue lion, green lion",
    "red parrot, blue parrot, green parrot",
    "red crocodile, blue crocodile, green crocodile",
)


def counting(monkeypatch, **functions):
    calls = Counter()
    for name, owner in functions.items():

        def counted(*arguments, name=name, original=getattr(owner, name)):  # noqa: B008
            calls[name] += 1
            return original(*arguments)

        monkeypatch.setattr(owner, name, counted)
    return calls


@pytest.mark.parametrize("write_time", [0.0, 0.003])
def test_a_move_costs_one_step_of_the_host_one_scene_a_laptop_and_no_decision(
    monkeypatch, write_time
):
    with stacked(*HANDS):
        party = Party(3)
        phone = party.add_phone(party.players[1], "Dan")
        party.deal().wait(3)
    for laptop in party:
        laptop.write_time = write_time
    calls = counting(monkeypatch, decide=Navigator, advance=Playing, scene_of=session_status)
    for player, hand in zip((*party, phone), HANDS, strict=True):
        calls.clear()
        party.play(player, card := hand.split(", ")[0])
        assert {str(screen.scene.view.top) for screen in (*party, phone)} == {card}
        assert calls == {"advance": 1, "scene_of": 3}


def test_a_spectator_who_has_had_nothing_to_decide_for_long_still_waits_for_a_new_host():
    party = Party(3)
    television = party.arrive("TV", Sit(spectate=True))
    party.deal().wait(TABLE_GONE_AFTER + 1)
    tables = []
    television.watchers.append(lambda _process, scene, _notifications: tables.append(scene.table))
    party.players[0].kill()
    party.wait(2)
    assert tables
    assert None not in tables
