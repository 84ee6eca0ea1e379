import json
import re
import shlex
import socket
from hashlib import sha256

import pytest

from gorilla_tui.cli import main
from gorilla_tui.commands.arguments import parse
from gorilla_tui.commands.bot import BotOutput
from gorilla_tui.text.problems import explain
from net.api.scene import Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from tests.simulator.tables import Party

KEYS = {
    "deal": {"first", "hands"},
    "play": {"seat", "card"},
    "draw": {"seat", "cards", "reason"},
    "race": {"loser", "times_ms", "arrival"},
    "call": {"seat"},
    "catch": {"seat", "target"},
    "win": {"seat"},
}


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(line):
        try:
            code = main(line.split())
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return run


def test_simulate_prints_every_kind_of_event_with_every_card(run):
    code, out, _ = run("simulate --games 20 --seats 5 --seed 1 --json")
    events = [json.loads(line) for line in out.splitlines()]
    assert {event.pop("event"): set(event) for event in events} == KEYS
    assert {event["reason"] for event in events if "reason" in event} == {
        *("stuck", "panther", "slap", "caught")
    }
    assert (code, out.count('"win"')) == (0, 20)
    assert all(
        all(event.get("cards", ())) and all(map(all, event.get("hands", ()))) for event in events
    )


@pytest.mark.parametrize("rules", ["quick", "twins"])
def test_simulate_names_other_rules_in_the_deal_and_twins_have_their_own_event(run, rules):
    _, out, _ = run(f"simulate --games 20 --seed 1 --json --rules {rules}")
    events = [json.loads(line) for line in out.splitlines()]
    assert events[0]["rules"] == rules
    more = {"twins": {"winner", "times_ms", "arrival"}} if rules == "twins" else {}
    keys = KEYS | more | {"deal": {"first", "hands", "rules"}}
    assert {event.pop("event"): set(event) for event in events} == keys


def test_classic_is_the_default(run):
    assert run("simulate --seed 7 --json") == run("simulate --seed 7 --json --rules classic")


def test_simulate_plays_the_same_games_for_the_same_seed(run):
    assert run("simulate --seed 7 --json") == run("simulate --seed 7 --json")
    assert run("simulate --seed 7 --json") != run("simulate --seed 8 --json")


@pytest.mark.parametrize(
    ("flags", "digest"),
    [
        ("--seed 7", "3bb7263185d410c6"),
        ("--seed 1 --games 5 --seats 7", "4b9ed552ee2e8e2c"),
        ("--seed 2 --games 5 --seats 3 --rules quick", "617cac094de41269"),
        ("--seed 3 --games 5 --seats 5 --rules twins", "b065e263deb166ad"),
    ],
)
def test_a_seed_gives_the_games_that_it_gave_before_the_bots_could_be_chosen(run, flags, digest):
    _, out, _ = run(f"simulate {flags} --json")
    assert sha256(out.encode()).hexdigest().startswith(digest)


def test_simulate_plays_with_the_bots_that_are_asked_for(run):
    line = "simulate --seed 7 --seats 7"
    games = {bots: run(f"{line} --bots {bots}") for bots in ("gentle", "normal", "sharp")}
    assert len(set(games.values())) == 3
    assert games["normal"] == run(line)


COMMANDS = ["bot", "demo", "list", "simulate", "replay", "doctor"]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_each_command_has_help_with_examples_that_parse(run, command):
    code, out, _ = run(f"{command} --help")
    assert code == 0 and out.startswith("usage: gorilla-tui")
    examples = re.findall(r"^ +gorilla-tui (.*)", out.partition("\nexamples:\n")[2], re.MULTILINE)
    shown = {parse(shlex.split(example)).command for example in examples}
    assert shown == ({command} if command else {None, *COMMANDS})


def test_version_names_the_program(run):
    assert re.fullmatch(r"gorilla-tui \d+\.\d+\.\d+\n", run("--version")[1])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--frobnicate", "--frobnicate"),
        ("dance", "'dance'"),
        ("--lang xx", "'xx'"),
        ("--port 70000", "from 0 to 65535"),
        ("--join 192.168.1", "not an address"),
        ("--join host:http", "not a port"),
        ("--interface wlan0", "not an IPv4 address"),
        ("--solo --spectate", "cannot be used together"),
        ("bot --pace nan", "'nan' is not a number"),
        ("bot --start-at 8", "from 1 to 7"),
        ("bot --name \u200b", "no letter"),
        ("bot --rules slow", "'slow'"),
        ("simulate --seats 2", "from 3 to 7"),
        ("simulate --bots fierce", "invalid choice"),
        ("simulate --games 0", "at least 1"),
        ("", "needs a terminal"),
        ("demo", "needs a terminal"),
        ("replay", "No game has been finished"),
        ("replay nowhere.gorilla", "Cannot read nowhere.gorilla"),
        ("replay pyproject.toml", "not a saved game"),
        ("bot --interface 127.0.0.1 --port BUSY", "is in use"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, line, cause):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        code, out, err = run(line.replace("BUSY", str(busy.getsockname()[1])))
    assert code and not out
    assert cause in err and err.count("\n") == 1


def test_a_bot_prints_a_win_before_the_seats_of_the_next_game(capsys):
    party, output = (
        Party(2, autoplay=AutoplaySettings(pace=0.01, start_at=2)),
        BotOutput(True, games=2),
    )
    party.players[0].watchers.append(lambda process, *told: output.show(*told))
    party.until(lambda: not output.games_left, 1000)
    seats_at = {}
    for line in map(json.loads, capsys.readouterr().out.splitlines()):
        seats_at[line["event"]] = line.get("seats", seats_at.get("table"))
    assert seats_at["deal"] == seats_at["win"] == ["Ana", "Ben", "Coco"]


def test_a_flag_may_stand_before_or_after_its_command():
    assert parse(["--name", "Ana", "bot"]) == parse(["bot", "--name", "Ana"])


@pytest.mark.parametrize("kind", ProblemKind)
def test_every_problem_has_words(kind):
    assert "{" not in explain(Problem(kind, "there")) != ""


def test_a_port_that_the_system_keeps_for_itself_is_refused_in_the_systems_words(run, monkeypatch):
    def bind(sock, address, real=socket.socket.bind):
        if address[1] == 5000:
            raise OSError(10013, "Forbidden by its access permissions")
        real(sock, address)

    monkeypatch.setattr(socket.socket, "bind", bind)
    line = "gorilla-tui: Cannot listen on port 5000: Forbidden by its access permissions.\n"
    assert run("bot --interface 127.0.0.1 --port 5000") == (1, "", line)
