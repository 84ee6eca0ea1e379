"""A modelled child and a modelled adult, who play one level alone through the real host."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, BotSettings, Level
from net.api.intents import PlaySolo
from net.bots.seat_bot import SeatBot
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.tables import slap_after

LONGEST_GAME = 3600


class ModelledPlayer(NamedTuple):
    settings: BotSettings  # These say which card the player lays, and how they call and catch.
    move_seconds: float
    slap_seconds: float
    is_a_child: bool  # The host gives a young child a head start, and makes their calls.


_NORMAL = BOT_SETTINGS[Level.NORMAL]
_ANY_CARD = replace(_NORMAL, worth=lambda view, card: 0, forgets=1.0, notices=0.0)
CHILD = ModelledPlayer(_ANY_CARD, move_seconds=3.0, slap_seconds=1.0, is_a_child=True)
ADULT = ModelledPlayer(_NORMAL, move_seconds=1.5, slap_seconds=0.35, is_a_child=False)


def seated(player, machine):
    """From now on, the modelled player plays every game that the started laptop shows."""
    hands = SeatBot(machine.process, player.settings, machine.do, player.move_seconds)

    def see(process, scene, notifications):
        if scene.view:
            hands.see(scene.view, may_move=not scene.held_up)

    machine.watchers.append(see)
    slap_after(machine, lambda: player.slap_seconds)
    machine.do(replace(machine.profile, child=player.is_a_child))
    return machine


def played_to_a_win(machine):
    """Run the laptop's game until someone has won it, and return how many seconds that took."""
    network, start = machine.network, machine.network.time

    def is_won():
        return machine.scene.view and machine.scene.view.winner is not None

    assert network.run(LONGEST_GAME, is_won), "the game did not end"
    return network.time - start


def game_alone(player, level, rules, seed):
    """Play one game at a new table. Return whether the player won, and the game's seconds."""
    machine = seated(player, Machine(Network(seed), "Ana").start())
    machine.do(PlaySolo(level, rules))
    seconds = played_to_a_win(machine)
    return machine.scene.view.winner == machine.scene.view.seat, seconds
