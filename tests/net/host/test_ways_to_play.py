"""Choosing Quick or Twins."""

import pytest

from engine.game import Rules
from net.api.intents import PlaySolo
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal, Denial, SetOption
from tests.net.helpers import assert_one_ending, denials, under_way
from tests.simulator.tables import Party

others = pytest.mark.parametrize("rules", [Rules.QUICK, Rules.TWINS])


def bots(rules, size=3):
    party = Party(size, autoplay=AutoplaySettings(pace=0.3, start_at=size, rules=rules))
    party.until(lambda: all(len(machine.events) > 2 for machine in party))
    for machine in party:
        machine.allows = lambda intent: not isinstance(intent, Deal)
    return party


@others
def test_any_player_chooses_the_rules_but_not_during_a_game(rules):
    party = Party()
    party.do(ben := party.players[1], SetOption("rules", rules))
    party.deal().do(ben, SetOption("rules", Rules.CLASSIC))
    assert [machine.scene.setup.rules for machine in party] == [rules] * 3
    assert denials(ben) == [Denial.NOT_NOW]


@others
def test_a_game_alone_has_the_rules_that_were_asked_for(rules):
    party = Party(0)
    assert party.arrive("Ana", PlaySolo(rules=rules)).scene.setup.rules is rules


@others
def test_another_host_finishes_the_game_under_the_same_rules(rules):
    party = bots(rules)
    host, *guests = party
    gone = host.scene.me
    host.kill()
    party.until(lambda: under_way(guests, gone), 5)
    assert_one_ending(party, guests)
    assert {machine.scene.setup.rules for machine in guests} == {rules}


def test_a_bots_choice_lasts_only_while_it_hosts():
    party = Party(1, autoplay=AutoplaySettings(start_at=7, rules=Rules.QUICK))
    ben = party.arrive("Ben")
    guest = party.arrive("Bot", autoplay=AutoplaySettings(start_at=7, rules=Rules.TWINS))
    assert ben.scene.table.options.rules is Rules.QUICK
    guest.quit()
    party.players[0].quit()
    party.until(lambda: ben.hosts and not ben.scene.reconnecting, 5)
    assert ben.scene.table.options.rules is Rules.CLASSIC


def test_a_player_overrules_a_bot_and_that_choice_outlasts_it():
    party = Party(1, autoplay=AutoplaySettings(start_at=7, rules=Rules.QUICK))
    party.do(ben := party.arrive("Ben"), SetOption("rules", Rules.TWINS))
    party.wait(2)
    party.players[0].quit()
    party.until(lambda: ben.hosts and not ben.scene.reconnecting, 5)
    assert ben.scene.table.options.rules is Rules.TWINS
