"""Whole games in the real app, against bot peers over TCP on loopback."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from gorilla_tui.storage.saves import Saves
from gorilla_tui.tui.widgets.reveal import SHOUT
from net.api.intents import SetProfile, Sit
from net.bots.headless import AutoplaySettings
from net.runtime.laptop import Laptop
from tests.gorilla_tui.sitter import make_app, plays, sit_at

LOOPBACK = {"interface": "127.0.0.1", "port": 0, "discovery": False}
A_LONG_GAME = 240  # seconds


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    """These games go faster than a person's, so quick presses must not be taken for slips."""
    monkeypatch.setattr("gorilla_tui.state.hand.DOUBLE_PRESS", 0)
    monkeypatch.setattr("gorilla_tui.state.hand.AUTO_REPEAT", 0)


@asynccontextmanager
async def at_home(home, settings):
    """Yields the sitter, and a function that brings two bot peers to the sitter's table."""
    laptops = [Laptop(store=Saves(home / "games"), tell=lambda *told: app.tell(*told), **LOOPBACK)]
    app = make_app(home, laptops[0].do, settings=settings)

    def invite():
        for name in ("Ben", "Zoé"):
            plan = AutoplaySettings(pace=0.01, reaction=0.15, start_at=99)
            peer = Laptop(store=Saves(home / name), tell=lambda *_: None, autoplay=plan, **LOOPBACK)
            laptops.append(peer)
            peer.start()
            peer.do(SetProfile(name))
            peer.do(Sit(address=("127.0.0.1", app.state.table.scene.port)))

    laptops[0].start()
    try:
        async with sit_at(app) as sitter:
            yield sitter, invite
    finally:
        for laptop in reversed(laptops):
            laptop.stop()


async def play_out(sitter, slap, call, move):
    """Act on nothing but what the screen says. Returns how many moves that took."""
    moves = 0
    async with asyncio.timeout(A_LONG_GAME):
        while "Play again" not in (text := sitter.text):
            if SHOUT in text:
                if "Slap!" in text:
                    await slap()
            elif "press G" in text:
                await call()
            elif "Your turn!" in text or "Nothing fits" in text:
                await move()
                moves += 1
            await asyncio.sleep(0.02)
    return moves


def assert_one_game_was_won(sitter, name):
    scene = sitter.state.table.scene
    assert scene.setup.seats[scene.view.seat].name == name
    assert len(scene.setup.roster) == 3
    assert scene.view.counts[scene.view.winner] == 0
    assert scene.setup.seats[scene.view.winner].name in sitter.text
    assert sitter.state.player.score.games == 1


@plays
async def test_a_whole_game_is_played_by_keys_alone(tmp_path):
    async with at_home(tmp_path, settings={}) as (sitter, invite):
        await sitter.press(*"Ana", "enter", "enter", "enter")  # The second answers "Older".
        await sitter.see("Deal")
        invite()
        await sitter.until(lambda: "Ben" in sitter.text and "Zoé" in sitter.text)
        await sitter.press("enter")
        moves = await play_out(
            sitter,
            slap=lambda: sitter.press("space"),
            call=lambda: sitter.press("g"),
            move=lambda: sitter.press("enter"),
        )
        assert moves > 0
        assert_one_game_was_won(sitter, "Ana")
        await sitter.press("enter")
        await sitter.see("Dealing in")
        await sitter.press("escape", "q")
        await sitter.see("Hello, Ana!")
        await sitter.choose("More", "Replays")
        await sitter.press("enter")
        assert " 1/" in sitter.text and "NOT the cards" not in sitter.text


@plays
async def test_a_whole_game_is_played_by_mouse_alone(tmp_path):
    async with at_home(tmp_path, settings={}) as (sitter, invite):

        async def move():
            if "Nothing fits" in sitter.text:
                await sitter.click_at(26, 7)  # the pile
            elif (line := sitter.rows[22].text.find("▀" * 10)) >= 0:
                await sitter.click_at(line + 5, 19)  # the raised card, once it has landed

        await sitter.mouse(events.MouseMove, 3, 3)  # This shows the alphabet.
        for button in (" L ", " É ", " A ", "OK", "Older", "Open a table"):
            await sitter.click(button)
        await sitter.see("Deal")
        invite()
        await sitter.until(lambda: "Ben" in sitter.text and "Zoé" in sitter.text)
        await sitter.click("Deal")
        moves = await play_out(
            sitter,
            slap=lambda: sitter.click_at(40, 10),
            call=lambda: sitter.click("Gorilla!"),
            move=move,
        )
        assert moves > 0
        assert_one_game_was_won(sitter, "Léa")
        await sitter.click("Leave")
        await sitter.see("Hello, Léa!")
        await sitter.click("Quit")
    assert sitter.app.return_code == 0
