"""When the page is served without anyone asking for it."""

import time

import pytest
from msgspec.structs import replace

from gorilla_tui.state.phones import AlwaysLetPhonesIn, InvitePhones
from gorilla_tui.storage.saves import RECENT
from gorilla_tui.storage.settings import SettingsFile
from net.api.scene import Scene
from tests.gorilla_tui.situations import StagedLaptop
from tests.gorilla_tui.web.page_client import ask
from tests.gorilla_tui.web.staged import StagedServer

AT_HOME = Scene(addresses=("127.0.0.1",))


def is_started(server):
    return server.phones._server is not None


@pytest.mark.parametrize(("network", "starts"), [("", 0), ("127.0.1.0/24", 0), ("127.0.0.0/24", 1)])
def test_the_setting_serves_the_page_only_on_its_own_network(tmp_path, network, starts):
    with StagedServer(tmp_path) as server:
        server.phones.do(AlwaysLetPhonesIn(network))
        server.phones.follow(AT_HOME)
        assert is_started(server) == starts


def test_switching_it_off_turns_callers_away_until_a_phone_is_added(tmp_path):
    with StagedServer(tmp_path) as server:
        server.phones.follow(AT_HOME)
        server.phones.do(AlwaysLetPhonesIn("127.0.0.0/24"))
        server.until(lambda: server.phones_status.url)
        assert ask(server, "/").status == 200
        server.phones.do(
            AlwaysLetPhonesIn("192.168.1.0/24")
        )  # as if the laptop had been carried elsewhere
        with pytest.raises(ConnectionError):
            ask(server, "/")
        server.phones.do(InvitePhones())
        assert ask(server, "/").status == 200


@pytest.mark.parametrize("way", ["alone", "learn"])
def test_only_a_game_alone_is_served_again_after_a_restart(tmp_path, visit, way):
    with StagedServer(tmp_path) as before:
        client = visit(before.invite())
        client.request("chooseplayer", then=way)
        hand = client.see('"hand"')["hand"]
    with StagedServer(tmp_path) as after:
        after.phones.follow(AT_HOME)
        assert is_started(after) == (way == "alone")
        if way == "alone":
            after.until(lambda: after.phones_status.url)
            again = visit(after, secret=client.secret).see('"hand"')["hand"]
            assert [card["label"] for card in again] == [card["label"] for card in hand]


def test_a_game_alone_is_awaited_only_for_two_days(tmp_path, visit, monkeypatch):
    with StagedServer(tmp_path) as before:
        (client := visit(before.invite())).request("chooseplayer", then="alone")
        client.see('"hand"')
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + RECENT + 60)
    with StagedServer(tmp_path) as after:
        after.phones.follow(AT_HOME)
        assert not is_started(after)


def test_another_persons_recent_game_does_not_make_an_old_game_awaited(
    tmp_path, visit, monkeypatch
):
    with StagedServer(tmp_path) as long_ago:
        (forgetful := visit(long_ago.invite())).request("chooseplayer", then="alone")
        forgetful.see('"hand"')
    (old_game,) = long_ago.saves.peek()
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + RECENT + 60)
    setup = replace(old_game.setup, id="1" * 16)
    long_ago.saves.create(replace(old_game.opened, setup=setup, person="2" * 16)).close()
    with StagedServer(tmp_path) as today:
        assert len(today.saves.peek()) == 2
        today.phones.follow(AT_HOME)
        assert not is_started(today)


def test_the_setting_is_off_until_chosen_and_remembers_the_network(tmp_path, monkeypatch):
    monkeypatch.setattr("net.runtime.adapters.adapters", lambda _: [])
    laptop = StagedLaptop(tmp_path, Scene(addresses=("192.168.5.20",)))
    laptop.state.go_to_first_table()
    assert laptop.asked == []
    assert laptop.type("phones") == ["Always let phones in: on"]
    assert SettingsFile(tmp_path / "settings.toml").values.phones_on == "192.168.5.0/24"
    laptop.state.go_to_first_table()
    assert laptop.asked == [AlwaysLetPhonesIn("192.168.5.0/24")] * 2
    laptop.app.take((Scene(addresses=("10.0.0.7",)), ()))
    assert laptop.control_set.find("phones on").value == "on another Wi-Fi"


def test_a_network_that_is_none_is_named(tmp_path):
    (path := tmp_path / "settings.toml").write_text('phones_on = "home"')
    assert (
        'phones_on = "home" is wrong (use "", "192.168.1.0/24")' in SettingsFile(path).problems[0]
    )


def test_the_page_has_a_name_and_an_icon_for_a_home_screen(server):
    types = [ask(server, p).headers["content-type"] for p in ("/gorilla.webmanifest", "/icon.png")]
    assert types == ["application/manifest+json", "image/png"]
