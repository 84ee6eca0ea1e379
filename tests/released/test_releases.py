"""What each release sent and stored. Never record these files again: mend the code instead."""

import json
import shutil
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import msgpack
import msgspec
import pytest

from engine.bots import Level
from engine.events import Played, Won
from gorilla_tui.cli import main
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.storage import savefile
from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones, phone_folders
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import Person, Settings, SettingsFile
from gorilla_tui.storage.standings import StandingsFile, Totals
from net.api.intents import Sit
from net.bots.headless import Autoplay
from net.model.actions import Reaction
from net.model.log import Voted
from net.model.shares import proves, rebuild, sealed, share_of, table_key
from net.model.table import LinkQuality, Presence, Score
from net.takeover.election import Election, standing_of
from net.wire.frames import Frames, decode, frame
from net.wire.messages import Canvass, Hello, Join, Notice, TableIs, Vote
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party

HERE = Path(__file__).parent
KINDS = {"v1": 38, "v1.1": 42, "v1.2": 46}  # of message

LATER_SETTINGS = {
    "v1": {},
    "v1.1": {"face": "hippo", "level": 3, "sound": False, "volume": 40}
    | {"people": (Person(name="Ben", face="lion", level=2, language="fr"),)},
    "v1.2": {"face": "hippo", "level": 3, "sound": False, "volume": 40}
    | {"people": (Person(name="Ben", face="lion", level=2, language="ru"),)}
    | {"phones_on": "192.168.1.0/24"},
}


@pytest.fixture(params=KINDS)
def release(request):
    return HERE / request.param


@pytest.fixture(params=[*KINDS, "v1.2/quick", "v1.2/twins"])
def game(request):
    return HERE / request.param


def frames(path):
    data = path.read_bytes()
    while data:
        length = 4 + int.from_bytes(data[:4])
        yield data[:length]
        data = data[length:]


def last(path, kind):
    return [m for m in Frames().feed(path.read_bytes()) if isinstance(m, kind)][-1]


def printed(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def holds(new, old):
    """All that the old one held. It may have gained keys."""
    match old:
        case dict():
            return all(key in new and holds(new[key], value) for key, value in old.items())
        case list():
            return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_message_is_read_and_written_as_it_was(release):
    kinds = set()
    for data in frames(release / "messages.frames"):
        old = msgpack.unpackb(data[4:])
        assert holds(msgpack.unpackb(frame(decode(data[4:]))[4:]), old)
        kinds.add(old["type"])
    assert len(kinds) == KINDS[release.name]


@pytest.mark.parametrize("viewer", ["guest", "spectator"])
def test_a_recorded_host_still_shows_its_whole_game(game, viewer):
    network, join = Network(), last(game / f"{viewer}.up", Join)
    host, ours = Machine(network, "Ana").start(), Machine(network, join.name).start()
    ours.process.dice.randbytes = lambda size: join.token[:size]  # the seat follows the token

    def answer(pipe):
        recording = frames(game / f"{viewer}.down")
        for data in recording:
            pipe.send(data)
            if isinstance(message := decode(data[4:]), Notice) and message.poster:
                break
        network.at(network.time + 0.5, lambda: pipe.send(b"".join(recording)))

    host.process.peer.accept = answer
    ours.do(Sit(address=(host.address, host.port), spectate=join.spectate))
    assert network.run(2, lambda: ours.wins)
    lines = map(json.loads, event_lines(ours.events, (), as_json=True))
    assert holds(list(lines), printed(game / f"{viewer}.jsonl"))


def test_a_recorded_guest_is_still_given_a_seat(release):
    party = Party(1)
    guest = Stranger(party, party.players[0], hello=None)
    guest.send(
        *(f for f in frames(release / "guest.up") if isinstance(decode(f[4:]), Hello | Join))
    )
    assert [member.name for member in guest.got(TableIs)[-1].table.people] == ["Ana", "Ben"]


def test_the_proofs_of_a_recorded_election_still_hold(game):
    logs = [savefile.read(game / f"seat-{seat}.unfinished")[0] for seat in range(3)]
    canvass, vote = last(game / "election.down", Canvass), last(game / "election.up", Vote)
    claim, sent = last(game / "election.up", Join).claim, []
    voter, winner = (next(g for g in logs if g.me == id) for id in (vote.voter, canvass.candidate))
    theirs = last(game / "election.down", Hello).challenge
    link = SimpleNamespace(
        ours=last(game / "election.up", Hello),
        challenge=theirs,
        notice=last(game / "election.down", Notice),
        round_trip=0,
        send=sent.append,
    )
    assert standing_of(link, voter)
    Election(Machine(Network(), "Ben").start().process, voter, False, list).answer(link, canvass)
    assert sent == [vote]
    share = sealed(claim.share, winner.opened.key, theirs, voter.seat)
    seed = rebuild({voter.seat: share, winner.seat: winner.opened.share}, winner.setup.commitment)
    assert (seed, table_key(seed)) == (logs[0].seed, voter.opened.key)
    assert proves(claim.proof, share_of(seed, voter.seat), theirs, "claim", claim.term)


def test_a_finished_game_still_replays_and_passes_its_audit(game, capsys):
    assert main(["replay", str(game / "guest.gorilla"), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for line, seen in zip(lines, printed(game / "guest.jsonl"), strict=True):
        assert holds(line, {k: v for k, v in seen.items() if k not in ("hands", "cards")})
    assert lines[0]["hands"][1] == printed(game / "guest.jsonl")[0]["hands"][1]


@pytest.mark.parametrize("seats", [(0, 1, 2), (1, 2)])
def test_an_unfinished_game_still_goes_on_to_a_win(game, tmp_path, seats):
    network, players = Network(), []
    for seat in seats:
        (folder := tmp_path / str(seat)).mkdir()
        log, _ = savefile.read(Path(shutil.copy(game / f"seat-{seat}.unfinished", folder)))
        players.append(Machine(network, log.opened.name, autoplay=Autoplay(pace=0.1, games=1)))
        players[-1].address = log.table.seats[seat].contact.addresses[0]
        players[-1].disk = Saves(folder)
    for machine in players:
        machine.restart()
    assert network.run(600, lambda: all(machine.wins for machine in players))
    before = [move.card for move in log.moves if hasattr(move, "card")]
    for machine in players:
        played = iter(event.card for event in machine.events if isinstance(event, Played))
        assert all(card in played for card in before) and isinstance(machine.events[-1], Won)
        assert main(["replay", str(*machine.disk.finished())]) == 0


def test_settings_and_the_record_still_open_whole(release):
    file = SettingsFile(release / "settings.toml")
    assert file.problems == []
    assert file.values == Settings(
        **LATER_SETTINGS[release.name],
        name="Zoé",
        language="fr",
        child=True,
        animation=False,
        bell=True,
        look="sixteen",
        theme="light",
        address="10.0.0.1:47475",
    )
    assert RecordFile(release / "record.json").score("Zoé") == Score("Zoé", 1, 1, 2, 312.4)


def test_a_laptops_phones_are_still_known(tmp_path):
    (folder := tmp_path / "phones" / "0").mkdir(parents=True)
    shutil.copy(HERE / "v1.1" / "phones.json", folder)
    phone = SavedPhone(key="a" * 64, folder="b" * 16, name="Ivy", game="c" * 64)
    contents = SavedPhones(port=47480, watched=phone.game, saved_at=1.0, phones=[phone])
    assert [(f.path, f.contents) for f in phone_folders(Saves(tmp_path))] == [(folder, contents)]


def test_a_visitors_profile_is_still_whole(tmp_path):
    (folder := tmp_path / "phones" / "0").mkdir(parents=True)
    written = json.loads(Path(shutil.copy(HERE / "v1.2" / "phones.json", folder)).read_bytes())
    (opened,) = phone_folders(Saves(tmp_path))
    assert opened.troubles == [] and holds(msgspec.to_builtins(opened.contents), written)
    visitor = Person(name="Zoé", child=True, face="tiger", level=2, language="es")
    assert [phone.person for phone in opened.contents.phones] == [visitor]


def test_a_saved_table_is_still_whole(tmp_path):
    (path,) = Path(shutil.copytree(HERE / "v1.2" / "tables", tmp_path / "tables")).iterdir()
    (saved,) = Saves(tmp_path).tables.all()
    written = json.loads(path.read_bytes())["saved"]["table"]
    assert holds(json.loads(msgspec.json.encode(saved.table)), written)
    assert (saved.table.member(saved.me).face, saved.table.match.to) == ("hippo", 3)


def test_the_standings_are_still_whole():
    totals = StandingsFile(HERE / "v1.2").read()
    scores = [Score("Zoé", 1, 1, 2, 312.4), Score("Ben", 1)]
    assert totals == Totals(scores, {date(2026, 12, 29): scores}, ["d" * 16])


def repacked(fields):
    return decode(msgpack.packb(fields))


def test_a_later_releases_levels_presences_links_and_reactions_read_as_known_ones(release):
    fields = msgpack.unpackb(frame(last(release / "guest.down", TableIs))[4:])
    fields["table"]["seats"][0] |= {"bot": "new", "presence": "new", "link": "new", "hat": "new"}
    seat = repacked(fields).table.seats[0]
    assert (seat.bot, seat.presence, seat.link) == (
        Level.NORMAL,
        Presence.DROPPED,
        LinkQuality.WEAK,
    )
    assert repacked({"type": "react", "reaction": "new"}).reaction is Reaction.HAHA


def test_a_later_releases_record_in_a_saved_game_is_skipped(release):
    path = release / "seat-1.unfinished"
    data = path.read_bytes() + savefile.encode({"type": "new"}) + savefile.encode(Voted(9, None))
    records, end = savefile.decode(data, path)
    assert records == [*savefile.decode(path.read_bytes(), path)[0], Voted(9, None)]
    assert end == len(data)
