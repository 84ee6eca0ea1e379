"""Choosing, renaming and forgetting people, a phone's claim, and the standings, in plain lines."""

import pytest

from gorilla_tui.state.phones import PhonesStatus
from net.api.intents import Sit
from net.api.scene import Scene
from tests.gorilla_tui.gallery import add_people, add_standings
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.situations import (
    SCENES,
    StagedLaptop,
    answer_to,
    claim_on,
    deal_cards_to,
    names_in_standings,
)

QUESTION = "Is this phone Ben, level 3? If so, type yes. If not, type no."


@pytest.fixture
def laptop(tmp_path):
    """Ana is playing, and Tom plays here too."""
    return StagedLaptop(tmp_path, Scene())


def narrated(laptop, *items):
    laptop.lines.clear()
    for item in items:
        laptop.app.take(item)
    laptop.app.narrate()
    return laptop.lines


def test_the_players_are_listed_as_a_dictionary_would_with_the_numbers_to_type(laptop):
    add_people(laptop.state, ["Émile", "bob"])
    assert laptop.type("players")[1:5] == [
        *("1. Ana: Level 1", "2. bob: Level 2", "3. Émile: Level 1", "4. Tom: Level 1")
    ]


def test_a_known_name_in_any_case_is_greeted_and_asked_nothing(laptop):
    assert laptop.type("name tom") == ["Hello, Tom!"]
    assert not any("young" in line for line in narrated(laptop))


def test_someone_new_is_asked_their_age_once_and_need_not_answer(laptop):
    laptop.type("name Léo")
    question = "Are you a young child? If so, type young."
    assert question in narrated(laptop) and question not in narrated(laptop)
    laptop.type("")
    assert laptop.sent[-1] == Sit()
    laptop.type("young")
    assert (laptop.sent[-1].name, laptop.sent[-1].child) == ("Léo", True)


def test_a_renamed_person_keeps_their_id_and_their_row_in_the_standings(laptop):
    add_standings(laptop.state, ["Ana", "Tom"])
    id = laptop.state.player.person.id
    assert laptop.type("rename 1 Anna") == ["Hello, Anna!"]
    assert laptop.type("rename 2 Tim") == ["1. Anna: Level 1", "2. Tim: Level 1"]
    assert (laptop.sent[-1].person, names_in_standings(laptop.state)) == (id, ["Anna", "Tim"])


def test_a_siblings_name_is_refused_with_the_reason(laptop):
    assert laptop.type("rename 1 TOM") == ["Someone else here is already called TOM."]


def test_forgetting_asks_first_and_then_lists_who_is_left(laptop):
    assert laptop.type("drop 2")[::2] == ["Forget Tom?", "If so, type drop 2 again."]
    assert laptop.type("drop 2") == ["1. Ana: Level 1"]


def test_someone_who_holds_cards_is_kept_and_the_reason_is_said(laptop):
    deal_cards_to(laptop.state, laptop.state.player.person)
    laptop.type("drop 1"), laptop.type("drop 1")
    assert narrated(laptop)[0].startswith("Ana still holds cards at a table.")
    assert laptop.state.player.name == "Ana"


def test_each_person_is_offered_only_their_own_games(laptop):
    assert any("Go on with Ben" in line for line in narrated(laptop, (SCENES["busy home"](0), ())))
    laptop.type("name Tom")
    assert not any("Go on with" in line for line in laptop.type("?"))


@pytest.mark.parametrize("where", ["home", "lobby", "turn", "result"])
@pytest.mark.parametrize(
    ("line", "answer"), [("yes", True), ("no", False), ("", None), ("y", None)]
)
def test_a_claim_is_asked_by_itself_and_only_its_own_words_answer(tmp_path, where, line, answer):
    laptop = StagedLaptop(tmp_path, SCENES[where](0))
    assert QUESTION in narrated(laptop, status := claim_on(laptop.state))
    laptop.type(line)
    assert answer_to(laptop.state, status) is answer


def test_a_claim_is_asked_during_practice(laptop):
    laptop.type("l")
    assert QUESTION in narrated(laptop, status := claim_on(laptop.state))
    laptop.type("yes")
    assert answer_to(laptop.state, status)


def test_a_claim_waits_until_the_race_is_over(tmp_path):
    game = Evening().arrange(seat0="red gorilla,joker,red lion").play("red gorilla")
    laptop = StagedLaptop(tmp_path, game.scene())
    assert not any("phone Ben" in line for line in narrated(laptop, claim_on(laptop.state)))
    laptop.type("yes")
    game.race((None, 300.0, 200.0, 900.0), (1, 2, 3))
    assert QUESTION in narrated(laptop, (game.scene(), ()))


def test_a_visitor_is_erased_and_the_standings_are_reset_only_when_asked_twice(laptop):
    add_standings(laptop.state, ["Ana", "Mei"])
    assert laptop.type("erase 1")[0] == "Remove Mei from the standings?"
    assert laptop.type("erase 1")[-1].startswith("Ana: ")
    laptop.type("reset")
    assert names_in_standings(laptop.state) == ["Ana"]
    assert laptop.type("reset")[-1] == "No games yet. It takes two people."


def test_whoever_is_playing_alone_is_named_once_in_the_lobby(tmp_path):
    laptop = StagedLaptop(tmp_path, Evening().scene())
    for _ in range(2):
        laptop.app.take(PhonesStatus(playing_alone=("Léo",)))
        laptop.app.narrate()
    assert laptop.lines.count("Playing alone: Léo") == 1
