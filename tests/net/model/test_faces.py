import pytest
from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Figure
from net.model.faces import face_for, next_face, with_distinct_faces, with_face
from net.model.member import Member

NEXT = next_face(Figure.ZEBRA)


def wishing(*faces):
    return [Member(id=f"{n:016x}", name="Sam", face=face) for n, face in enumerate(faces)]


def test_no_two_seats_share_a_face_and_a_newcomer_takes_nobodys():
    seats = wishing(*["elephant"] * 7)
    faces = with_distinct_faces(seats)
    assert len({member.face for member in faces}) == 7
    assert with_distinct_faces(seats[:4]) == faces[:4]


def test_a_bot_gives_its_face_up_to_a_person():
    bot, person = wishing("zebra", "zebra")
    assert with_distinct_faces([replace(bot, bot=Level.NORMAL), person])[1].face == Figure.ZEBRA


def test_a_face_that_this_release_does_not_know_is_the_one_that_the_name_gives():
    assert face_for("Ana", "okapi") is face_for("Ana", "gorilla") is face_for("Ana", None)


def test_a_wish_for_a_taken_animal_moves_no_other_person():
    seats = wishing("tiger", "crocodile", "parrot")
    faces = [member.face for member in with_face(seats, seats[2].id, "tiger")]
    assert faces == ["tiger", "crocodile", "zebra"]


@pytest.mark.parametrize("chosen, faces", [("", [NEXT, "zebra"]), ("zebra", ["zebra", NEXT])])
def test_an_animal_gives_way_to_whoever_chooses_it_unless_its_player_chose_it_too(chosen, faces):
    parent, child = wishing("zebra", "zebra")
    seats = [replace(parent, wished_face=chosen), replace(child, wished_face="zebra")]
    assert [m.face for m in with_face(seats, child.id, "zebra")] == faces


def test_a_bot_moves_on_to_a_free_animal_when_a_person_asks_for_its_own():
    bot, person, other = wishing("tiger", "parrot", "crocodile")
    seats = with_face([replace(bot, bot=Level.NORMAL), person, other], person.id, "tiger")
    assert [member.face for member in seats] == ["zebra", "tiger", "crocodile"]


def test_an_absent_players_animal_is_kept_for_them():
    (seat,) = wishing("")
    assert with_face([seat], seat.id, "tiger", kept=["tiger"])[0].face == "crocodile"
