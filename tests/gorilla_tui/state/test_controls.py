"""What each control does, and who is offered it."""

import time

import pytest
from msgspec.structs import replace

from engine.bots import Level
from engine.cards import Card
from gorilla_tui.state.controls import options
from gorilla_tui.state.phones import PhoneAtTable, PhonesStatus
from gorilla_tui.state.solo_levels import game_at
from net.api.intents import DiscardGame, GoOnWithout, JoinThem, Leave, Resume, Sit
from net.api.scene import Problem, ProblemKind, Scene
from net.model import actions as ask
from net.model.table import Match
from tests.changing import table_with
from tests.gorilla_tui.gallery import with_member
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.situations import ANA, BEN, COCO, SCENES, ZOE, StagedLaptop, unfinished


@pytest.fixture
def at(tmp_path):
    """A laptop in that scene, at a table with those changes."""

    def at(where, seat=0, phones_status=None, **changes):
        scene = SCENES[where](seat)
        scene = replace(scene, table=table_with(scene.table, **changes)) if changes else scene
        return StagedLaptop(tmp_path, scene, phones_status)

    return at


def labels(controls):
    return [control.label for control in controls]


@pytest.mark.parametrize(
    ("where", "id", "intent"),
    [
        ("home", "open", Sit()),
        ("home", "watch", Sit(spectate=True)),
        ("home", "level 4", game_at(4)),
        ("busy home", f"join {2:016x}", Sit(table_id=f"{2:016x}")),
        ("busy home", f"watch {2:016x}", Sit(table_id=f"{2:016x}", spectate=True)),
        ("busy home", "resume g", Resume("g")),
        ("busy home", "yes forget g", DiscardGame("g")),
        ("joining", "leave", Leave()),
        ("lobby", "deal", ask.Deal()),
        ("lobby", "add bot", ask.AddBot()),
        ("lobby", f"child {BEN}", ask.SetChild(BEN, True)),
        ("lobby", f"child {ZOE}", ask.SetChild(ZOE, False)),
        ("lobby", f"longer {ZOE}", ask.SetHeadStart(ZOE, 600)),
        ("lobby", f"shorter {ZOE}", ask.SetHeadStart(ZOE, 400)),
        ("lobby", f"shorter {ANA}", ask.SetHeadStart(ANA, 0)),
        ("lobby", f"youngest {BEN}", ask.SetYoungest(BEN)),
        ("lobby", f"bot level {COCO}", ask.SetBotLevel(COCO, Level.SHARP)),
        ("lobby", f"remove {COCO}", ask.Remove(COCO)),
        ("lobby", "watch", ask.WantSeat(False)),
        ("lobby", "leave", Leave()),
        ("countdown", "cancel", ask.CancelDeal()),
        ("apart", "join", JoinThem()),
        ("turn", "card red tiger", ask.PlayCard(Card.named("red tiger"), 7)),
        ("turn", "call", ask.CallGorilla()),
        ("turn", "catch", ask.CatchLapse()),
        ("turn", "pause", ask.SetPaused(True)),
        ("turn", "react oops", ask.React(ask.Reaction.OOPS)),
        ("turn", "yes leave", Leave()),
        ("stuck", "draw", ask.DrawCard(7)),
        ("paused", "play on", ask.SetPaused(False)),
        ("stalled", "go on", GoOnWithout()),
        ("result", "deal", ask.Deal()),
    ],
)
def test_a_control_sends_its_intent(at, where, id, intent):
    assert at(where).use(id) == [intent]


@pytest.mark.parametrize(
    ("id", "now", "intent"),
    [
        *(
            ("match", {"match": Match(a)}, ask.SetOption("match_wins", b))
            for a, b in ((0, 3), (3, 5), (5, 0))
        ),
        *(
            ("timer", {"turn_timer": a}, ask.SetOption("turn_timer", b))
            for a, b in ((0, 10), (30, 60), (60, 0))
        ),
        *(("lock", {"locked": on}, ask.SetOption("locked", not on)) for on in (False, True)),
    ],
)
def test_an_option_goes_round_its_values(at, id, now, intent):
    assert at("lobby", **now).use(id) == [intent]


@pytest.mark.parametrize(
    ("where", "id", "why"),
    [
        ("turn", "card blue lion", "Not the same colour, nor the same animal."),
        ("turn", "draw", "You have a card that fits: play it!"),
        ("stuck", "call", "Too soon: call when you are down to one card."),
        ("paused", "card red tiger", "The game is paused."),
        ("paused", "catch", "The game is paused."),
        ("lobby", f"bot level {BEN}", "Only a bot has a level."),
        ("lobby", f"child {COCO}", "A bot can't be a young child."),
        ("lobby", f"youngest {ZOE}", "Zoé already goes first."),
    ],
)
def test_a_control_that_is_off_sends_nothing_and_says_why(at, where, id, why):
    laptop = at(where)
    assert (laptop.use(id), laptop.state.table.refusal.text) == ([], why)


def test_home_and_the_lobby_show_only_what_most_evenings_need(at):
    home, lobby = at("home").control_set, at("lobby").control_set
    assert labels([*home.items, *home.choices, *home.bar]) == [
        "Open a table",
        "Play alone",
        "Learn",
        "Add a phone",
        "More",
        "Change player",
        "Quit",
    ]
    assert labels([*lobby.choices, lobby.first]) == ["Add a phone", "Add a bot", "Options", "Deal"]
    assert [seat.value for seat in lobby.items] == ["", "", "child · starts", "bot"]


def test_a_seat_has_only_the_choices_that_suit_it(at):
    ana, _ben, zoe, coco = (labels(seat.opens.choices) for seat in at("lobby").control_set.items)
    ahead = ["Longer head start", "Shorter head start"]
    assert ana == ["Young child", "My animal", *ahead, "Go first"]
    assert zoe == ["Young child", *ahead, "Remove"]
    assert coco == ["Level", *ahead, "Go first", "Remove"]


def test_a_young_childs_menu_has_pause_sound_rules_and_a_way_to_the_rest(at):
    childs, grown_ups = (at("turn", seat).control_set.find("menu").opens.choices for seat in (2, 0))
    assert labels(childs) == ["Pause", "Sound", "Rules", "More"]
    assert labels([*childs[:3], *childs[3].opens.choices]) == labels(grown_ups)


@pytest.mark.parametrize("where", ["lobby", "turn", "paused", "result"])
def test_a_spectator_can_change_nothing_at_the_table(at, where):
    usable = (control for control in at(where, None).control_set.walk() if not control.disabled)
    sends = {
        type(control.does) for control in usable if control.does and not callable(control.does)
    }
    assert sends == {ask.WantSeat, ask.React, Leave}


def test_the_match_cannot_change_during_a_game_and_a_solo_table_has_no_lock(at, tmp_path):
    assert labels(at("turn").control_set.find("options").opens.choices) == ["Turn timer", "Locked"]
    solo = StagedLaptop(tmp_path, Evening().scene(solo=True)).control_set
    assert labels(solo.find("options").opens.choices) == ["Game", "Match", "Turn timer"]
    assert solo.find("add phone") is None


@pytest.mark.parametrize(
    ("default", "locked", "summary"),
    [(False, False, ""), (False, True, "Locked"), (True, True, ""), (True, False, "Locked: off")],
)
def test_the_summary_names_an_option_only_away_from_its_default(
    monkeypatch, default, locked, summary
):
    lock = next(row for row in options.OPTION_ROWS if row.id == "lock")
    monkeypatch.setattr(options, "OPTION_ROWS", [lock._replace(values=(default, not default))])
    scene = SCENES["lobby"](0)
    scene = replace(scene, table=table_with(scene.table, locked=locked))
    assert options.options_summary(scene) == summary


def test_a_full_table_takes_no_bot(tmp_path):
    assert StagedLaptop(tmp_path, Evening(NAMES).scene()).use("add bot") == []


def test_w_is_no_shortcut_for_a_seated_player_at_the_result(at):
    assert not any(control.key == "w" for control in at("result").control_set.controls)


@pytest.mark.parametrize(
    ("where", "seat", "match", "asks"),
    [
        ("lobby", 0, Match(), False),
        ("lobby", 0, Match(3, (BEN,)), True),
        ("result", 0, Match(3, (BEN,)), True),
        ("result", 0, Match(3, (BEN,) * 3), False),
        ("result", None, Match(3, (BEN,)), False),
        ("turn", 0, Match(), True),
        ("turn", None, Match(), False),
    ],
)
def test_leaving_asks_first_during_a_game_or_a_match(at, where, seat, match, asks):
    assert at(where, seat, match=match).use("leave") == ([] if asks else [Leave()])


def test_leaving_asks_first_if_a_phone_would_drop_out(at):
    laptop = at("lobby", phones_status=PhonesStatus(at_table=(PhoneAtTable("Léo", False, False),)))
    assert (laptop.use("leave"), laptop.control_set.find("leave").opens.text[:11]) == (
        [],
        "Léo is here",
    )


def test_my_animal_skips_those_of_other_people_but_not_a_bots(tmp_path):
    game = Evening()
    for seat, face in enumerate(("tiger", "crocodile", "parrot", "zebra")):
        game.table = with_member(game.table, seat, face=face)
    assert StagedLaptop(tmp_path, game.scene()).use("face")[-1] == ask.SetFace("zebra")


def test_a_card_that_is_pressed_while_the_winning_one_shows_is_no_mistake(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["home"](0))
    laptop.state.player.animated = True
    scene, *notifications = Evening().arrange(turn=1, seat1="red lion").play("red lion").told()
    laptop.state.follow(scene, notifications)
    assert (laptop.use("card red tiger"), laptop.state.table.refusal.text) == ([], "")


def test_stopping_a_match_asks_first_if_wins_would_be_lost(at):
    laptop = at("result", match=Match(5, (BEN,)))
    assert (laptop.use("match"), laptop.use("yes match")) == ([], [ask.SetOption("match_wins", 0)])
    assert at("result", match=Match(5, (BEN,) * 5)).use("match") == [ask.SetOption("match_wins", 0)]


@pytest.mark.parametrize(("asleep", "advised"), [((), True), (("Ben",), False)])
def test_going_on_without_someone_is_not_advised_while_they_may_wake(tmp_path, asleep, advised):
    scene = replace(SCENES["stalled"](0), elsewhere=None, asleep=asleep)
    laptop = StagedLaptop(tmp_path, scene)
    assert [control.lit for control in laptop.control_set.interruption_controls] == [advised]
    laptop.type("")
    assert laptop.sent == ([GoOnWithout()] if advised else [])


@pytest.mark.parametrize(
    ("days", "solo", "first"), [(1, False, "resume g"), (3, False, "open"), (1, True, "resume g")]
)
def test_only_a_recent_game_comes_before_opening_a_table(tmp_path, days, solo, first):
    game = unfinished("g", "Ana", ["Ben"], time.time() - days * 86400, solo=solo)
    assert StagedLaptop(tmp_path, Scene(unfinished=(game,))).control_set.items[0].id == first


def test_a_double_press_on_the_winning_card_does_not_deal_again(at):
    laptop = at("home")
    scene, *notifications = Evening().arrange(seat0="red tiger").play("red tiger").told()
    laptop.state.follow(scene, notifications)
    assert laptop.use("deal") == []
    laptop.state.clock.time += 1
    assert laptop.use("deal") == [ask.Deal()]


def test_the_code_is_no_longer_due_once_the_table_has_turned_us_away(at):
    laptop = at("home")
    laptop.state.inviting = True
    laptop.state.follow(Scene(), (Problem(ProblemKind.LOCKED, sent_home=True),))
    assert not laptop.state.inviting
