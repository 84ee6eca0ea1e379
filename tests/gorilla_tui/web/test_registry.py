import threading
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from engine.cards import DECK
from gorilla_tui.state.phones import PhoneAtTable
from gorilla_tui.text.language import _
from gorilla_tui.web.pictures import picture_id
from net.api.intents import GorillaPainted, SetAsleep, Sit, SlapKey
from net.api.scene import Problem, ProblemKind, Scene, ScheduledReveal
from net.model.actions import CatchLapse
from net.model.log import Opened
from net.model.options import TableOptions
from net.model.shares import Share, id_of
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.web.staged import PATIENCE, StagedServer


@pytest.fixture(autouse=True)
def slow_to_sleep(monkeypatch):
    """These visitors send no probes."""
    monkeypatch.setattr("gorilla_tui.phones.phone.SILENCE", 10 * PATIENCE)
    monkeypatch.setattr("gorilla_tui.web.guard.IDLE", PATIENCE)


def playing(client, name="Ana"):
    """Returns its peer, and the game."""
    peer, game = client.enter(name), Evening().arrange()
    game.table = replace(game.table, commitment=game.setup.commitment)
    peer.tell(*game.told())
    client.see("Your turn!")
    return peer, game


def test_a_name_is_cleaned_and_sits_at_the_laptops_table(server, visit):
    peer = visit(server).enter("  Léo\x1b\u202e ")
    (person,) = server.people.stored.people
    assert (person.name, peer.sent) == ("Léo", [person.at_tables(), SetAsleep(False), Sit()])


def test_a_name_with_nothing_to_show_is_asked_again(server, visit):
    client = visit(server)
    client.request("chooseplayer", name="🦍")
    assert client.see("Type your name")["screen_kind"] == "welcome"
    assert server.peers == []


def test_a_television_needs_no_name_and_shows_the_code(server, visit):
    client = visit(server)
    peer = client.enter("", watch=True)
    peer.tell(*Evening(viewer=None).deal().told())
    assert client.see("television")["address"] == server.phones_status.url
    assert peer.sent_of(Sit) == [Sit(spectate=True)]


def test_each_browser_is_spoken_to_in_its_own_language(server, visit):
    french, english = (
        visit(server, language=tags) for tags in ("fi, fr-CA;q=0.9, en;q=0.8", "tlh")
    )
    assert (french.hello["language"], english.hello["language"]) == ("fr", "en")
    french.enter("Ana").tell(*Evening().arrange().told())
    assert french.see("À toi") and english.see("What is your name?")
    assert _("Rules") == "Rules"


def test_a_phone_is_sent_no_card_that_it_may_not_see(server, visit):
    client = visit(server)
    client.heard = b""  # the rules have pictures of cards
    _peer, game = playing(client)
    named = {card for card in DECK if f'"{picture_id(card)}"'.encode() in client.heard}
    assert named == {*game.game.hands[0], game.game.top}


def test_an_order_goes_only_to_the_seat_of_its_secret(server, visit):
    ana, ben = visit(server), visit(server)
    anas, bens = playing(ana)[0], playing(ben, "Ben")[0]
    assert ben.request("usecontrol", control="catch") == 204
    ben.tab = ana.tab
    assert ben.request("usecontrol", control="catch") == 409
    assert (anas.sent_of(CatchLapse), bens.sent_of(CatchLapse)) == ([], [CatchLapse()])


def test_a_second_tab_replaces_the_first(server, visit):
    first = visit(server)
    peer, _game = playing(first)
    second = visit(server, secret=first.secret)
    first.next("replaced")
    assert second.see("red tiger")
    assert (
        first.request("usecontrol", control="catch"),
        second.request("usecontrol", control="catch"),
    ) == (
        409,
        204,
    )
    assert (server.peers, peer.sent_of(SetAsleep)) == ([peer], [SetAsleep(False)])


def test_a_phone_sleeps_when_its_stream_ends_and_stays_at_the_table(server, visit):
    client = visit(server)
    peer, _game = playing(client)
    client.close()
    server.until(lambda: server.phones_status.at_table == (PhoneAtTable("Ana", True, False),))
    assert visit(server, secret=client.secret).see("red tiger")
    assert [intent.on for intent in peer.sent_of(SetAsleep)] == [False, True, False]
    assert not peer.released


def test_a_phone_sleeps_when_its_probes_stop_and_wakes_at_the_next(server, visit, monkeypatch):
    client = visit(server)
    peer, _game = playing(client)
    monkeypatch.setattr("gorilla_tui.phones.phone.SILENCE", 0.05)
    client.request("clockprobe", sent=5, round_trip=0.25)
    assert (client.next("clock")[0], peer.hops[0].round_trip) == (5, 0.25)
    server.until(lambda: peer.sent[-1] == SetAsleep(True))
    client.request("clockprobe", sent=6, round_trip=0.25)
    assert [intent.on for intent in peer.sent_of(SetAsleep)][:3] == [False, True, False]


def test_a_gorilla_is_sent_early_and_the_phones_own_stamps_are_passed_on(server, visit):
    client = visit(server)
    peer, game = playing(client)
    peer.tell(game.scene(scheduled_reveal=ScheduledReveal("r", 12.5, True)))
    assert (client.next("race") or client.next("race"))["due"] == 12.5
    client.request("slapgorilla", at=0.9, saw={"type": "sawgorilla", "race": "r", "at": 0.5})
    assert peer.sent[-2:] == [GorillaPainted("r", 0.5), SlapKey(0.9)]


def test_stamps_that_run_ahead_of_the_laptops_clock_keep_their_difference(server, visit):
    client = visit(server)
    peer, _game = playing(client)
    client.request("slapgorilla", at=1e9 + 0.25, saw={"type": "sawgorilla", "race": "r", "at": 1e9})
    assert peer.sent[-1].at - peer.sent[-2].at == 0.25


@pytest.fixture
def claimed(server, visit):
    """Ana's phone is gone, and another browser says that it is hers. Returns both."""
    old = visit(server)
    _peer, game = playing(old)
    server.phones.follow(replace(game.scene(), addresses=("127.0.0.1",), me=f"{1:016x}"))
    old.close()
    new = visit(server)
    new.see("I am Ana")
    new.request("chooseplayer", name="ana")
    new.request(**new.see("Have you played here before?")["ways"][0]["do"])
    assert server.until(lambda: server.phones_status.claim).name == "Ana"
    assert new.see("Ask someone")["screen_kind"] == "greeting"
    assert b"red tiger" not in new.heard.partition(b"\n")[2]
    return old, new


def test_a_browser_that_lost_its_secret_gets_the_seat_once_the_laptop_agrees(
    server, visit, claimed
):
    old, new = claimed
    server.answer(True)
    assert new.see("red tiger") and new.request("usecontrol", control="catch") == 204
    before = visit(server, secret=old.secret)
    assert before.see("Who is playing?") and b"red tiger" not in before.heard.partition(b"\n")[2]
    assert len(server.peers) == 1


def test_a_claim_that_is_refused_gets_nothing(server, claimed):
    _old, new = claimed
    server.answer(False)
    assert new.see("The laptop said no")["screen_kind"] == "greeting"
    assert b"red tiger" not in new.heard.partition(b"\n")[2]


def test_a_phone_that_wakes_keeps_its_seat_unless_the_laptop_says_yes(server, visit, claimed):
    old, new = claimed
    real = visit(server, secret=old.secret)
    assert real.see("red tiger") and real.request("usecontrol", control="catch") == 204
    new.request("usecontrol", control="catch")
    assert server.peers[0].sent_of(CatchLapse) == [CatchLapse()]
    server.answer(True)
    assert new.see("red tiger")
    assert real.request("usecontrol", control="catch") == 409


def test_a_namesake_can_sit_down_as_someone_else(server, visit):
    playing(visit(server))
    namesake = visit(server).enter("Ana", anew=True)
    assert namesake.sent_of(Sit) == [Sit()] and namesake.sent[0] != server.peers[0].sent[0]


def test_with_nobody_at_the_laptop_a_namesake_is_someone_else(tmp_path, visit):
    with StagedServer(tmp_path, attended=False) as server:
        playing(old := visit(server.invite()))
        old.close()
        server.until(lambda: server.phones_status.at_table == (PhoneAtTable("Ana", True, False),))
        assert visit(server).enter("Ana") is server.peers[1]


def test_phones_leave_with_their_laptop_and_come_back_with_it(server, visit):
    client = visit(server)
    peer, _game = playing(client)
    server.phones.follow(Scene())
    assert client.see("The laptop is not at a table") and peer.released
    server.phones.follow(Evening().scene())
    assert server.until(lambda: server.peers[1:])[0].store is peer.store


def test_a_phone_that_is_turned_away_is_told_why_and_keeps_its_name(server, visit):
    client, scene = visit(server), Evening().scene()
    locked = replace(scene.table, options=TableOptions(locked=True))
    server.phones.follow(replace(scene, table=locked))
    client.enter("Ana").tell(Scene(), Problem(ProblemKind.LOCKED, sent_home=True))
    assert client.see("That table is locked")["title"] == "Hello, Ana!"


def test_a_laptop_takes_only_so_many_phones(server, visit, monkeypatch):
    monkeypatch.setattr("gorilla_tui.phones.phones_table.MAX_PHONES", 1)
    visit(server).enter("Ana")
    (late := visit(server)).request("chooseplayer", name="Ben")
    assert late.see("all the phones it can take") and len(server.peers) == 1


def test_a_television_that_is_switched_off_is_let_go(server, visit, monkeypatch):
    monkeypatch.setattr("gorilla_tui.phones.phone.LONG_SLEEP", 0.05)
    client = visit(server)
    peer = client.enter("", watch=True)
    client.close()
    assert server.until(lambda: peer.released)


@pytest.mark.parametrize("watching", [False, True])
def test_a_resumed_game_has_the_same_port_and_its_phones_before_they_call(
    tmp_path, visit, watching
):
    with StagedServer(tmp_path) as before:
        peer, game = playing(client := visit(before.invite()))
        laptops = replace(
            game.scene(), addresses=("127.0.0.1",), me="f" * 16 if watching else game.me
        )
        before.phones.follow(laptops)
        seats = (replace(game.setup.seats[0], id=id_of(b"t")), *game.setup.seats[1:])
        setup = replace(game.setup, seats=seats, roster=(seats[0].id,))
        opened = Opened(
            setup=setup, table=game.table, name="Ana", token=b"t", shares=(Share(0, b"s"),)
        )
        peer.store.create(opened).close()
        client.request("clockprobe", sent=1, round_trip=0)
        client.next("clock")
    with StagedServer(tmp_path) as after:
        after.phones.follow(laptops)
        (resumed,) = after.until(lambda: after.peers)
        after.until(lambda: resumed.sent_of(Sit) and after.phones_status.url)
        assert (after.phones_status.url, resumed.sent[1]) == (
            before.phones_status.url,
            SetAsleep(True),
        )
        resumed.tell(*game.told())
        assert visit(after, secret=client.secret).see("red tiger")
    assert not [f for f in tmp_path.rglob("*.json") if client.secret in f.read_text()]


def test_the_laptop_is_kept_awake_only_while_it_has_a_phone(server, visit, monkeypatch):
    held, let_go = threading.Event(), threading.Event()

    @contextmanager
    def presenting(**_):
        yield held.set()
        let_go.set()

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    (client := visit(server)).see("What is your name?")
    assert not held.is_set()
    playing(client)
    assert held.wait(PATIENCE) and not let_go.is_set()
    client.request("backtostart")
    assert let_go.wait(PATIENCE)
