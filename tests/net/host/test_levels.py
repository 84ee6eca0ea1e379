"""A table for playing alone keeps its level, and its bots play as that level says."""

from itertools import pairwise
from statistics import mean

import pytest

from engine.bots import Level
from engine.events import Raced
from net.api.intents import PlaySolo
from net.model.actions import AddBot, Deal, Remove, SetBotLevel, SetChild, SetOption
from net.model.levels import TOP_LEVEL, bots_at
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.playing_alone import ADULT, CHILD, played_to_a_win, seated

LEVELS = range(1, TOP_LEVEL + 1)


def after_a_game(level, player=ADULT):
    ana = seated(player, Machine(Network(), "Ana").start())
    ana.do(PlaySolo(level))
    played_to_a_win(ana)
    return ana


def next_setup(ana, *actions):
    last = ana.scene.setup
    for action in (*actions, Deal(0)):
        ana.do(action)
    ana.network.run(0.5)
    assert ana.scene.setup.id != last.id
    return ana.scene.setup


def bots_of(setup):
    return [member for member in setup.seats if member.bot]


def test_playing_again_keeps_the_level_and_its_bots_even_with_other_rules():
    ana = after_a_game(5)
    ids = [bot.id for bot in bots_of(ana.scene.setup)]
    setup = next_setup(ana, SetOption("rules", "quick"))
    assert (setup.level, [bot.id for bot in bots_of(setup)]) == (5, ids)


@pytest.mark.parametrize(
    ("change", "then"),
    [
        (lambda rival: AddBot(Level.GENTLE), ["normal", "sharp", "gentle"]),
        (lambda rival: SetBotLevel(rival, Level.GENTLE), ["normal", "gentle"]),
        (Remove, ["normal", "normal"]),
    ],
)
def test_changing_the_bots_by_hand_clears_the_level(change, then):
    ana = after_a_game(TOP_LEVEL)
    setup = next_setup(ana, change(ana.scene.table.seats[-1].id))
    assert (setup.level, [member.bot for member in bots_of(setup)]) == (None, then)


def test_a_young_child_meets_the_same_bots_as_anyone_else():
    ana = after_a_game(TOP_LEVEL)
    ana.do(SetChild(ana.scene.me, True))
    ana.network.run(0.5)
    child = after_a_game(TOP_LEVEL, CHILD)
    for table in (ana.scene.table, child.scene.table):
        assert [member.bot for member in table.seats] == [None, Level.NORMAL, Level.SHARP]
        assert table.level == TOP_LEVEL


def test_each_bot_slaps_at_the_speed_that_its_level_gives_it():
    ana = after_a_game(3)
    for _ in range(7):
        next_setup(ana)
        played_to_a_win(ana)
    races = [event.times_ms for event in ana.events if isinstance(event, Raced)]
    for seat, bot in enumerate(bots_at(3), 1):
        seconds = mean(times[seat] for times in races if times[seat]) / 1000
        assert 1.0 < seconds / bot.settings.reaction < 1.5


def test_the_rival_is_quicker_than_its_companion_and_both_get_quicker_at_each_level():
    road = [[bot.settings for bot in bots_at(level)] for level in LEVELS]
    pairs = [*road, *(pair for bots in zip(*road, strict=True) for pair in pairwise(bots))]
    for slower, quicker in pairs:
        assert slower.pace > quicker.pace and slower.reaction > quicker.reaction


def test_even_the_last_rival_moves_and_slaps_at_a_human_speed():
    _companion, rival = bots_at(TOP_LEVEL)
    rng = Network().rng
    assert min(rival.settings.thinking_time(rng) for _ in range(500)) > 0.8
    assert mean(rival.settings.slapping_time(rng) for _ in range(500)) > 0.28
