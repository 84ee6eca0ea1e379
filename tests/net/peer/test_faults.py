import pytest

from engine.game import Rules
from net.host.replication import Replication
from net.model.identity import tokens_at
from tests.simulator.chaos import Chaos, split
from tests.simulator.evening import Apart, Evening
from tests.simulator.family import Broken, Family
from tests.simulator.next_deal import Stuck
from tests.simulator.phone_chaos import PhoneChaos
from tests.simulator.runs import attempt
from tests.simulator.witness import Disagreement


@pytest.mark.parametrize("seed", range(60))
def test_no_two_screens_disagree_no_card_is_lost_and_the_game_ends_under_random_faults(seed):
    witness = Chaos(seed).run().witness
    assert any(map(witness.is_won, witness.games))


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("rules", [Rules.QUICK, Rules.TWINS])
def test_the_same_holds_for_the_other_ways_to_play(rules, seed):
    witness = Chaos(seed, rules).run().witness
    assert {witness.setups[game].rules for game in filter(witness.is_won, witness.games)} == {rules}


@pytest.mark.parametrize("seed", [*range(20), 34, 358, 506, 20284])
def test_a_game_with_phones_ends_and_leaves_each_with_its_laptop_under_random_faults(seed):
    witness = PhoneChaos(seed).run().witness
    assert any(map(witness.is_won, witness.games))


def test_a_run_of_faults_replays_from_its_seed():
    assert Chaos(7).run().witness.games == Chaos(7).run().witness.games


def test_showing_a_move_before_a_quorum_holds_it_is_caught(monkeypatch):
    monkeypatch.setattr(Replication, "_saved_by_a_quorum", lambda r: len(r._log.entries))
    monkeypatch.setattr("tests.simulator.chaos.FAULTS", [split])  # the likeliest to show it
    # Few seeds show this fault, so one that is known to is tried first.
    errors = (attempt(seed)[2] or "" for seed in (173, *range(400)))
    assert any(error.startswith(Disagreement.__name__) for error in errors)


# In the last two, a host is replaced while it saves a stop.
@pytest.mark.parametrize("seed", [*range(60), 106, 429])
def test_people_who_press_enter_end_up_in_one_lobby_whatever_happened_before(seed):
    players = Evening(seed).run().players
    assert len({machine.scene.table.host for machine in players}) == 1


def test_tables_that_never_merge_are_caught(monkeypatch):
    monkeypatch.setattr("net.matchmaking.merging._may_join", lambda *_: False)
    errors = (attempt(seed, Evening)[2] or "" for seed in range(20))
    assert any(error.startswith(Apart.__name__) for error in errors)


# The last five: a latecomer's animal, latecomers who restore a table, a deal cut short, and twice
# a phone whose player had left.
@pytest.mark.parametrize("seed", [*range(80), 3333, 3776, 4800, 4600, 4678])
def test_every_screen_of_a_family_comes_back_as_it_was_whatever_happened_before(seed):
    family = Family(seed).run()
    assert family.laptops_at_the_table == family.laptops


def first_namesake(people, id):
    person = people.stored.get(id)
    return people.stored.named(person.name)[0] if person and person.name else person


@pytest.mark.parametrize(
    "where, fault",
    [
        ("gorilla_tui.storage.person.Person.with_progress_of", lambda self, other: other),
        ("gorilla_tui.storage.people.People.get", first_namesake),
        ("net.peer.earlier_visits.tokens_at", lambda origin, _: tokens_at(origin, b"everyone")),
    ],
    ids=["progress is lost", "a namesake's progress is gained", "a seat is shared"],
)
def test_one_person_being_taken_for_another_is_caught(monkeypatch, where, fault):
    monkeypatch.setattr(where, fault)
    errors = (attempt(seed, Family)[2] or "" for seed in range(40))
    assert any(error.startswith(Broken.__name__) for error in errors)


def test_a_request_that_waits_for_ever_for_an_answer_is_caught(monkeypatch):
    monkeypatch.setattr("net.host.requests.ANSWER_WAIT", 600)
    errors = (attempt(seed, Family)[2] or "" for seed in range(60))
    assert any(error.startswith(Stuck.__name__) for error in errors)


def test_a_table_that_is_not_restored_is_caught(monkeypatch):
    monkeypatch.setattr("tests.simulator.machine.DiskTables.keep", lambda *_: None)
    errors = (attempt(seed, Family)[2] or "" for seed in range(20))
    assert any(error.startswith(Broken.__name__) for error in errors)
