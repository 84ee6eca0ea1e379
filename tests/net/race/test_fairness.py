from engine.game import Rules
from net.wire.clock import HostClock
from tests.simulator.races import run_races


def test_on_the_rough_network_the_true_slowest_loses_and_screens_reveal_together():
    tally = run_races(faults=0, races=150)
    assert tally.right["ours"] == tally.clear > tally.right["arrival"]
    assert tally.reveal_spread < 0.040


def test_loss_stalls_and_drift_do_not_change_who_loses():
    tally = run_races(faults=3, races=150)
    assert tally.right["ours"] == tally.clear > 100


def test_a_planted_error_in_the_clock_offset_fails_the_reveal_figure(monkeypatch):
    add = HostClock.add
    monkeypatch.setattr(HostClock, "add", lambda c, sent, t, back: add(c, sent, t - 0.03, back))
    assert run_races(faults=0, races=40).reveal_spread > 0.040


def test_at_twins_the_true_quickest_wins_despite_loss_stalls_and_drift():
    tally = run_races(faults=3, races=150, rules=Rules.TWINS)
    assert tally.right["ours"] == tally.clear > tally.right["arrival"]
