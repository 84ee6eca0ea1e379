import pytest

from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at, rival_at
from net.api.intents import SetProfile
from net.model.actions import Deal, SetFace
from net.model.faces import FACES, face_of
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.playing_alone import ADULT, played_to_a_win, seated
from tests.simulator.tables import Party

LEVELS = range(1, TOP_LEVEL + 1)


@pytest.mark.parametrize("own", FACES)
def test_every_level_has_a_rival_of_its_own_that_is_not_the_players_animal(own):
    rivals = {rival_at(level, own) for level in LEVELS}
    assert len(rivals) == TOP_LEVEL and own not in rivals


@pytest.mark.parametrize("level", LEVELS)
def test_the_rival_has_its_animal_and_the_other_bot_has_no_rivals_whatever_the_players(level):
    for own in FACES:
        ana = Machine(Network(), "Ana").start(SetProfile("Ana", face=own), game_at(level))
        ana.network.run(1)
        mine, companion, rival = map(face_of, ana.scene.setup.seats)
        assert (ana.scene.setup.level, mine, rival) == (level, own, rival_at(level, own))
        assert companion not in {own, *(rival_at(each, own) for each in LEVELS)}


def test_a_player_who_takes_the_rivals_animal_meets_the_spare_one_in_the_next_game():
    party = Party(1)
    ana = seated(ADULT, party.players[0])
    party.do(ana, game_at(3))
    played_to_a_win(ana)
    taken = face_of(ana.scene.setup.seats[-1])
    party.do(ana, SetFace(taken), Deal(0))
    mine, _companion, rival = map(face_of, ana.scene.setup.seats)
    assert (mine, rival) == (taken, rival_at(3, taken))


def test_a_level_above_the_top_is_the_top():
    assert game_at(TOP_LEVEL + 1) == game_at(TOP_LEVEL)
