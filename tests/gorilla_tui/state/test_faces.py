from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Figure
from gorilla_tui.state.faces import face_for, faces_of
from net.model.table import Member


def wishing(*faces):
    return [Member(id=f"{n:016x}", name="Sam", face=face) for n, face in enumerate(faces)]


def test_no_two_seats_share_a_face_and_a_newcomer_takes_nobodys():
    seats = wishing(*["elephant"] * 7)
    faces = faces_of(seats)
    assert len(set(faces.values())) == 7
    assert faces_of(seats[:4]).items() <= faces.items()


def test_a_bot_gives_its_face_up_to_a_person():
    bot, person = wishing("zebra", "zebra")
    assert faces_of([replace(bot, bot=Level.NORMAL), person])[person.id] is Figure.ZEBRA


def test_a_face_that_this_release_does_not_know_is_the_one_that_the_name_gives():
    assert face_for("Ana", "okapi") is face_for("Ana", "gorilla") is face_for("Ana", None)
