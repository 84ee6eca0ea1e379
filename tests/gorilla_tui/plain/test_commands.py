"""What is typed, and what it sends."""

import re

import pytest
from msgspec.structs import replace

from engine.moves import Call
from gorilla_tui.state.solo_levels import game_at
from gorilla_tui.text.language import in_language, set_language
from net.api.intents import DiscardGame, GoOnWithout, JoinThem, Leave, SetProfile, Sit
from net.api.scene import Scene
from net.model import actions as ask
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import without_secrets
from tests.gorilla_tui.situations import BEN, COCO, SCENES, ZOE, StagedLaptop

# Every command of the earlier releases: where, in English, in French, and what it sends.
COMMANDS = [
    ("home", "s", "s", game_at(1)),
    ("home", "s 3", "s 3", game_at(3)),
    ("home", "w", "w", Sit(spectate=True)),
    ("home", "table Big  Den", "table Big Den", Sit(name="Big Den")),
    ("home", "join 10.0.0.9", "adresse 10.0.0.9", Sit(address=("10.0.0.9", 47474))),
    ("home", "name Ben", "nom Ben", SetProfile("Ben")),
    ("home", "f", "f", SetProfile("Ana", face="lion")),
    ("busy home", "2", "2", Sit(table_id=f"{2:016x}")),
    ("countdown", "x", "x", ask.CancelDeal()),
    *(
        (where, *command)
        for where in ("lobby", "result")
        for command in [
            ("b", "b", ask.AddBot()),
            ("level 4", "niveau 4", ask.SetBotLevel(COCO, "sharp")),
            ("youngest 2", "jeune 2", ask.SetYoungest(BEN)),
            ("child 2", "enfant 2", ask.SetChild(BEN, True)),
            ("CHILD 3", "enfant 3", ask.SetChild(ZOE, False)),
            ("ahead 2 300", "avance 2 300", ask.SetHeadStart(BEN, 300)),
            ("f", "f", ask.SetFace("lion")),
            ("w", "w", ask.WantSeat(False)),
        ]
    ),
    *(
        (where, *command)
        for where in ("lobby", "turn")
        for command in [
            ("timer", "minuteur", ask.SetOption("turn_timer", 10)),
            ("lock", "verrou", ask.SetOption("locked", True)),
            ("remove 2", "retirer 2", ask.Remove(BEN)),
            ("say 2", "dire 2", ask.React(ask.Reaction.OOPS)),
        ]
    ),
    ("lobby", "match", "match", ask.SetOption("match_wins", 3)),
    ("lobby", "q", "q", Leave()),
    ("joining", "s", "s", game_at(1)),
    ("joining", "table Den", "table Den", Sit(name="Den")),
    ("busy home", "w", "w", Sit(table_id=f"{1:016x}", spectate=True)),
    ("dealing", "lock", "verrou", ask.SetOption("locked", True)),
    ("joining", "q", "q", Leave()),
    ("stuck", "d", "d", ask.DrawCard(7)),
    ("turn", "g", "g", ask.CallGorilla()),
    ("turn", "c", "c", ask.CatchLapse()),
    ("turn", "p", "p", ask.SetPaused(True)),
    ("paused", "p", "p", ask.SetPaused(False)),
    ("stalled", "o", "o", GoOnWithout()),
    ("stalled", "j", "j", JoinThem()),
]


@pytest.mark.parametrize(("where", "english", "french", "intent"), COMMANDS)
def test_the_commands_of_earlier_releases_still_work(tmp_path, where, english, french, intent):
    for language, line in (("en", english), ("fr", french)):
        with in_language(language):
            (laptop := StagedLaptop(tmp_path / language, SCENES[where](0))).type(line)
        assert without_secrets(laptop.sent[-1:]) == [intent]


@pytest.mark.parametrize(
    ("where", "seat", "words"),
    [
        (
            "turn",
            0,
            "away stop t h n who g c p u r e a q say timer lock remove"
            " young language volume bell phones ?",
        ),
        (
            "stuck",
            0,
            "away stop t h n who d c p u r e a q say timer lock remove"
            " young language volume bell phones ?",
        ),
        ("lobby", None, "i who w u r a q say young language volume bell phones ?"),
    ],
)
def test_help_lists_only_what_can_be_done_now(tmp_path, where, seat, words):
    said = StagedLaptop(tmp_path, SCENES[where](seat)).type("?")
    listed = said[: next(n for n, line in enumerate(said) if line[0] == "?") + 1]
    assert sorted(line.replace(":", " ").split()[0] for line in listed) == sorted(words.split())


@pytest.mark.parametrize(
    ("where", "seat", "line", "answer"),
    [
        ("lobby", 0, "child", "That takes a number: 1, 2, 3, 4."),
        ("lobby", 0, "remove 1", "That takes a number: 2, 3, 4, 5."),
        ("home", 0, "drop", "That takes a number: 1 Ana, 2 Tom."),
        ("lobby", 0, "ahead 2 5000", "That takes a number from 0 to 1000."),
        ("lobby", 0, "level 1", "Only a bot has a level."),
        ("lobby", None, "b", "Only a seated player can do that."),
        ("home", 0, "volume", "That takes a number from 0 to 100."),
        ("home", 0, "table", "That takes a name, in letters."),
        ("home", 0, "volume 101", "That takes a number from 0 to 100."),
        ("home", 0, "lock", "lock does nothing here. For help, type ?"),
        ("stuck", 0, "1", "Nothing fits: Enter draws."),
        ("paused", 0, "1", "The game is paused."),
    ],
)
def test_a_wrong_command_sends_nothing_and_names_the_cause(tmp_path, where, seat, line, answer):
    laptop = StagedLaptop(tmp_path, SCENES[where](seat))
    assert (laptop.type(line), laptop.sent) == ([answer], [])


def test_a_setting_says_its_new_value(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["home"](0))
    said = [laptop.type(line) for line in ("u", "volume 35", "young")]
    assert said == [["Sound: off"], ["Volume: 35%"], ["Young child: on"]]


def test_a_seats_number_reads_out_its_choices(tmp_path):
    said = StagedLaptop(tmp_path, SCENES["lobby"](0)).type("3")
    assert said[:3] == ["Zoé", "Young child: on", "Longer head start: 500 ms"]


def test_a_question_is_answered_only_by_the_same_command_next(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["busy home"](0))
    assert laptop.type("forget 1")[-1] == "If so, type forget 1 again."
    laptop.type("?"), laptop.type("forget 1")
    assert laptop.sent == []
    laptop.type("forget 1")
    assert laptop.sent == [DiscardGame("g")]


def test_a_bot_is_removed_from_a_solo_table(tmp_path):
    (laptop := StagedLaptop(tmp_path, replace(SCENES["result"](0), solo=True))).type("remove 4")
    assert laptop.sent == [ask.Remove(COCO)]


@pytest.mark.parametrize(("seat", "kind"), [(0, ask.CallGorilla), (2, ask.PlayCard)])
def test_with_two_cards_enter_calls_first_except_for_a_young_child(tmp_path, seat, kind):
    (laptop := StagedLaptop(tmp_path, SCENES["turn"](seat))).type("")
    assert [type(intent) for intent in laptop.sent] == [kind]


def test_in_a_race_g_calls_and_does_not_slap(tmp_path):
    game = Evening().arrange(turn=1, seat0="joker", seat1="red gorilla,joker").play("red gorilla")
    (laptop := StagedLaptop(tmp_path, game.scene())).type("g")
    assert laptop.sent == [ask.CallGorilla()]


def test_only_our_own_draws_are_read_out_by_name(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["home"](0))
    scene, *notifications = (
        Evening().arrange(turn=1, seat1="red panther,joker").play("red panther").told()
    )
    laptop.app.take((scene, notifications))
    laptop.app.narrate()
    assert sum(line.startswith("You draw") for line in laptop.lines) == 1
    assert "Zoé draws 1 card." in laptop.lines


@pytest.mark.parametrize(
    ("line", "card"),
    [("red tiger", "red tiger"), ("Tiger", "red tiger"), ("monkey RED", "red monkey")],
)
def test_a_card_is_laid_by_its_name(tmp_path, line, card):
    laptop = StagedLaptop(tmp_path, Evening().arrange().scene())
    laptop.type(line)
    assert str(laptop.sent[-1].card) == card


def test_a_card_is_laid_by_its_french_name_with_no_accents(tmp_path):
    laptop = StagedLaptop(tmp_path, Evening().arrange(seat0="red zebra,blue lion").scene())
    set_language("fr")
    laptop.type("zebre rouge")
    assert str(laptop.sent[-1].card) == "red zebra"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("red", "Which one: red tiger, red monkey?"),
        ("yellow lion", "Not the same colour"),
        ("blue hippo", "You hold no such card. You hold: red tiger"),
    ],
)
def test_a_name_that_lays_nothing_says_why(tmp_path, line, answer):
    laptop = StagedLaptop(tmp_path, Evening().arrange().scene())
    assert (laptop.type(line)[0][: len(answer)], laptop.sent) == (answer, [])


def test_a_cards_name_is_no_command_once_the_game_is_won(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["result"](0))
    assert [line.replace("tiger", "xyz") for line in laptop.type("tiger")] == laptop.type("xyz")


def test_help_is_the_question_mark(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["turn"](0))
    assert laptop.type("Help") == laptop.type("?")


def test_the_last_moves_are_repeated_even_at_the_result(tmp_path):
    laptop = StagedLaptop(tmp_path, Scene())
    scene, *notifications = Evening().arrange(seat0="red tiger").play("red tiger").told()
    laptop.app.take((scene, tuple(notifications)))
    assert laptop.type("e")[-2:] == ["Ana plays the red tiger.", "Ana wins!"]


def test_its_rules_name_no_key_that_it_lacks(tmp_path):
    rules = " ".join(StagedLaptop(tmp_path, Scene()).type("r"))
    assert not re.search("Space|click|arrows|Press G", rules) and "slaps it with Enter" in rules


def test_after_enter_has_called_the_turn_is_said_again(tmp_path):
    laptop, game = StagedLaptop(tmp_path, Scene()), Evening().arrange(seat0="red tiger,blue lion")
    for step in (game, None):
        scene, *notifications = (step or game.move(Call(0))).told()
        laptop.lines.clear()
        laptop.app.take((scene, tuple(notifications)))
        laptop.app.narrate()
    assert laptop.lines[-2:] == ["Your turn! Top card: red crocodile.", "These fit: 1 red tiger."]


def test_gorilla_with_a_shout_calls_and_without_one_lays_the_card(tmp_path):
    laptop = StagedLaptop(tmp_path, Evening().arrange(seat0="red gorilla,blue lion").scene())
    laptop.type("Gorilla!"), laptop.type("gorilla")
    assert [type(each).__name__ for each in laptop.sent] == ["CallGorilla", "PlayCard"]
