import pytest

from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at, opponents
from net.model.faces import face_for, face_of
from tests.simulator.tables import Party


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_a_level_shows_the_faces_that_its_bots_then_have(level):
    party = Party(0)
    ana = party.arrive("Ana", game_at(level))
    party.until(lambda: ana.scene.setup)
    faces = {member.id: face_of(member) for member in (ana.scene.setup.seats)}
    seats = ana.scene.setup.seats
    assert [faces[bot.id] for bot in seats[1:]] == opponents(level, face_for("Ana", None))
