"""The plain mode on a simulated network: lines in, and lines out."""

from random import Random

import pytest

from engine.events import Raced
from gorilla_tui.plain.app import BELL, PlainApp, TypedLine
from gorilla_tui.plain.commands import Commands
from gorilla_tui.plain.vocabulary import word_of
from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import in_language, languages
from net.api.intents import Leave, Resume, Sit
from net.api.scene import ShownRace
from net.bots.headless import AutoplaySettings
from net.model.actions import PlayCard, React, Reaction, SetOption, SetPaused
from net.model.table import Phase
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import people_of
from tests.gorilla_tui.situations import StagedLaptop
from tests.simulator.machine import Machine
from tests.simulator.tables import Party, slap_after, stacked


class Reader:
    """Someone at the plain mode, on a laptop of the party's network."""

    def __init__(self, party, home, name="Mei", first=None, **settings):
        self.party, self.lines = party, []
        self.machine = machine = Machine(party.network, name or "Mei").start()
        (stored := SettingsFile(home / "settings.toml")).change(name=name, **settings)
        self.state = AppState(
            do=machine.do,
            settings=stored,
            saves=Saves(home),
            people=people_of(stored),
            first=first,
            clock=machine.process.now,
        )
        self.app = PlainApp(self.state, lambda text, end: self.lines.append(text))
        machine.watchers.append(
            lambda process, scene, notifications: self.take((scene, notifications))
        )
        self.app.begin()
        party.wait(1)

    def take(self, item):
        self.app.take(item)
        self.app.narrate()

    def type(self, line="", wait=0.5):
        """Returns what is said then."""
        before = len(self.lines)
        self.take(TypedLine(line + "\n", self.state.clock()))
        self.party.wait(wait)
        return self.lines[before:]


def seated(home, **settings):
    party = Party(2)
    mei = Reader(party, home, **settings)
    mei.type()
    return party, mei


def dealt(home, *hands, **settings):
    """Ana opens, then Ben plays, then Mei."""
    party, mei = seated(home, **settings)
    with stacked(*hands):
        party.deal().wait(0.5)
    return party, mei


TURN = (
    "red tiger, blue lion",
    "red zebra, blue hippo",
    "blue zebra, red lion, green parrot, joker",
)
RACE = ("red tiger, blue lion", "red gorilla, blue hippo", "blue zebra, red lion, green parrot")


def to_meis_turn(party):
    party.play(party.players[0], "red tiger")
    party.play(party.players[1], "red zebra")
    party.wait(0.5)


@pytest.mark.parametrize(
    "language", ["en", *(pytest.param(each, marks=pytest.mark.slow) for each in languages()[1:])]
)
def test_enter_alone_joins_deals_and_plays_a_whole_game(tmp_path, language):
    party = Party(2, autoplay=AutoplaySettings(pace=1, start_at=7))
    with in_language(language):
        mei = Reader(party, tmp_path)
        mei.type(), mei.type()
        party.until(lambda: mei.state.table.playing, 5)
        while mei.state.table.scene.table.phase is Phase.PLAYING:
            view = mei.state.table.scene.view
            mei.type() if view and (view.my_turn or mei.state.table.gorilla) else party.wait(0.3)
        party.wait(0.1)
    assert mei.state.player.score.games == 1
    assert all(line.isprintable() and line for line in mei.lines)
    assert len(mei.lines) > len(mei.machine.events)


def test_a_turn_lists_the_cards_that_fit_and_a_number_lays_one(tmp_path):
    party, mei = dealt(tmp_path, *TURN)
    assert "You hold: red lion, blue zebra, green parrot, joker." in mei.lines
    to_meis_turn(party)
    assert mei.lines[-2:] == [
        "Your turn! Top card: red zebra.",
        "These fit: 1 red lion, 2 blue zebra, 3 joker.",
    ]
    assert mei.type("4") == ["That takes a number from 1 to 3."]
    assert mei.type("2")[0] == "Mei plays the blue zebra."


def test_short_commands_read_out_the_top_card_the_hand_and_the_counts(tmp_path):
    party, mei = dealt(tmp_path, *TURN)
    to_meis_turn(party)
    assert mei.type("t") == ["Top card: red zebra."]
    assert mei.type(" H ") == ["You hold: red lion, blue zebra, green parrot, joker."]
    assert mei.type("n") == ["Mei has 4 cards. Ana has 1 card. Ben has 1 card."]


def test_enter_calls_before_it_lays_the_last_card_but_one(tmp_path):
    party, mei = dealt(tmp_path, *TURN[:2], "red lion, joker")
    to_meis_turn(party)
    assert mei.lines[-1] == "Enter calls Gorilla!"
    assert mei.type()[0] == "Mei calls: Gorilla!"
    assert mei.type()[0] == "Mei plays the red lion."


def race(party, mei):
    slap_after(party.players[0], lambda: 0.9)
    party.play(party.players[1], "red gorilla")
    party.until(lambda: mei.state.table.gorilla, 1)


def loser(party, mei):
    party.until(lambda: not mei.state.table.gorilla, 5)
    return next(e.loser for e in mei.machine.events if isinstance(e, Raced))


@pytest.mark.parametrize("typed", ["", "h"])
def test_enter_slaps_even_after_half_a_command(tmp_path, typed):
    party, mei = dealt(tmp_path, *RACE, bell=True)
    party.play(party.players[0], "red tiger")
    race(party, mei)
    assert mei.lines[-2:] == ["Gorilla! Slap with Enter!", BELL]  # there is no sound device
    party.wait(0.4)
    mei.type(typed)
    assert loser(party, mei) == 0
    assert "Photo finish: Mei 400 ms, Ana 900 ms." in mei.lines


@pytest.mark.parametrize("gap", [0.03, 0.2, 0.5, 0.9])
def test_mashing_enter_wins_no_race(tmp_path, gap):
    party, mei = dealt(tmp_path, *RACE)
    party.play(party.players[0], "red tiger")
    mei.type(wait=gap), mei.type(wait=0)
    race(party, mei)
    while mei.state.table.gorilla:
        mei.type(wait=gap)
    assert loser(party, mei) == 2


def press_enter(laptop, gap, seconds):
    """Returns the cards that have been laid so far."""
    for _ in range(round(seconds / gap)):
        laptop.state.clock.time += gap
        laptop.app.take(TypedLine("\n", laptop.state.clock()))
    return [intent for intent in laptop.sent if isinstance(intent, PlayCard)]


def test_drumming_lays_nothing_just_after_a_race_but_does_in_the_end(tmp_path):
    game = Evening().arrange()
    laptop = StagedLaptop(tmp_path, game.scene(gorilla=ShownRace("r", True)))
    press_enter(laptop, 0.2, 1)
    laptop.app.take((game.scene(), ()))
    assert (press_enter(laptop, 0.2, 1.2), laptop.lines) == ([], ["One moment…"])
    assert len(press_enter(laptop, 0.2, 0.4)) == 1


@pytest.mark.parametrize("gorilla", [ShownRace("r", True), None])
def test_a_key_that_is_held_until_ones_turn_lays_nothing(tmp_path, gorilla):
    laptop = StagedLaptop(tmp_path, Evening().arrange(turn=1).scene(gorilla=gorilla))
    press_enter(laptop, 0.04, 1)
    laptop.app.take((Evening().arrange().scene(), ()))
    assert press_enter(laptop, 0.04, 5) == []


def test_mashing_through_ones_own_turn_wins_no_race_either(tmp_path):
    hands = (
        "red tiger, red gorilla, green zebra",
        "red zebra, blue hippo",
        "red lion, joker, blue lion",
    )
    party, mei = dealt(tmp_path, *hands)
    slap_after(party.players[1], lambda: 0.9)
    to_meis_turn(party)
    mei.type(wait=0), mei.type(wait=0.05)
    party.play(party.players[0], "red gorilla")
    party.until(lambda: mei.state.table.gorilla, 1)
    mei.type()
    assert loser(party, mei) == 2


def test_the_lobby_can_be_set_up_and_says_who_did_what(tmp_path):
    party, mei = seated(tmp_path)
    assert mei.lines[-1] == "Enter: Deal."
    assert "Mei marks Ben as a young child." in mei.type("child 2")
    for line in ("ahead 2 300", "b", "level 4", "match", "timer", "lock", "youngest 1"):
        mei.type(line)
    table = party.players[0].scene.table
    assert (table.seats[1].head_start.ms, table.seats[3].bot) == (300, "normal")
    assert (table.match.to, table.options.turn_timer, table.options.locked, table.opener) == (
        3,
        10,
        True,
        0,
    )
    party.do(party.players[0], React(Reaction.BRAVO))
    assert mei.lines[-1] == "Ana: Bravo!"


def test_a_newcomer_is_asked_a_name_and_leaving_a_game_is_asked_twice(tmp_path):
    party = Party(2)
    mei = Reader(party, tmp_path, name="")
    assert mei.lines == ["What is your name?"]
    assert mei.type("\x1b") == ["Type your name, in letters."]
    assert mei.type("Léa")[-1] == "Enter: Ana's table, 2 seats, open."
    mei.type()
    party.deal()
    for _ in range(2):  # playing on takes the first back
        mei.type()
        assert mei.type("q")[::2] == ["Leave this game?", "If so, type q again."]
    mei.type("q")
    assert (mei.state.table.scene.table, mei.app.return_code) == (None, None)
    mei.type("q")
    assert mei.app.return_code == 0


@pytest.mark.slow
def test_nothing_that_is_typed_crashes_it_or_reaches_the_terminal_raw(tmp_path):
    party, rng = Party(2, autoplay=AutoplaySettings(pace=0.3, start_at=3)), Random(0)
    mei = Reader(party, tmp_path)
    odd = [""] * 12 + ["1", "²", "\x1b[2J", "{0}"]
    rests = ["", "", "1", "3", "9" * 5000, "2 300", "-1", "\x1b[2J", "٣"]
    for step in range(1500):
        if step % 100 == 0 and mei.state.table.scene.table:
            mei.type("q"), mei.state.table.scene.table and mei.type("q")
        words = {word_of(control) for control in Commands(mei.state, print).available}
        words = sorted(words - {"q", "doctor", "language", "bell"}) + odd
        mei.type(f"{rng.choice(words)} {rng.choice(rests)}", wait=0.1)
    assert mei.app.return_code is None
    assert all(line.isprintable() for line in mei.lines)


def under_way():
    party = Party(3, autoplay=AutoplaySettings(pace=0.5, start_at=3))
    party.until(lambda: len(party.players[0].events) > 12)
    party.do(party.players[0], SetPaused(True))
    return party


def test_a_nameless_spectator_hears_how_the_game_stands_and_enter_asks_for_no_seat(tmp_path):
    party = under_way()
    tv = Reader(party, tmp_path, name="", first=Sit(spectate=True))
    assert {"The game is under way.", "You are watching. For a seat, type w."} <= {*tv.lines}
    assert not any(word in line for line in tv.lines for word in ("plays", "Enter:", "Finding"))
    assert tv.type("h") == ["You hold no cards."]
    tv.type()
    assert (tv.state.table.wants_seat, tv.state.player.name) == (False, "")
    assert tv.type("w") == ["You are watching, and will play in the next game."]


def test_whoever_comes_and_goes_is_named(tmp_path):
    party, mei = seated(tmp_path)
    dan = party.arrive("Dan")
    assert mei.lines[-1].startswith("Seat 4: Dan, ")
    party.do(dan, Leave())
    assert mei.lines[-1] == "Dan has left."
    party.deal()
    party.do(ben := party.players[1], Leave())
    assert "Ben: quit" in mei.lines
    party.do(ben, Resume(ben.scene.unfinished[0].game))
    party.wait(2)
    assert "Ben is back." in mei.lines


def test_a_guest_hears_the_scores_and_the_champion(tmp_path):
    party, mei = seated(tmp_path)
    party.do(party.players[0], SetOption("match_wins", 3))
    for _ in range(3):
        with stacked("red tiger", "blue lion, blue zebra", "green lion, green zebra"):
            party.deal().play(party.players[0], "red tiger")
        party.wait(0.5)
    assert (mei.lines.count("Ana wins!"), mei.lines.count("Ana is the champion!")) == (3, 1)
    assert "It takes 3 wins to be the champion. So far: Ana 2." in mei.lines
    assert mei.lines[-1] == "Enter: New match."


def test_a_pause_is_said_once_and_enter_ends_it(tmp_path):
    party, mei = dealt(tmp_path, *TURN)
    party.do(party.players[1], SetPaused(True))
    assert mei.lines.count("Ben has paused the game.") == 1
    assert "Mei ends the pause." in mei.type()


def test_the_options_that_are_on_are_read_to_a_watcher_who_arrives(tmp_path):
    party = Party(2)
    party.do(party.players[0], SetOption("match_wins", 3))
    assert "Match: 3 wins" in Reader(party, tmp_path, first=Sit(spectate=True)).lines


def test_whoever_joins_during_the_result_is_named(tmp_path):
    party, mei = dealt(tmp_path, "red tiger", *TURN[1:])
    party.play(party.players[0], "red tiger")
    party.wait(0.5)
    party.arrive("Dan")
    assert mei.lines[-1].startswith("Seat 4: Dan, ")
