"""Seeing, and hearing, what has just happened."""

import pytest
from msgspec.structs import replace

from engine.cards import Card
from engine.moves import Draw
from gorilla_tui.sound import Sound
from gorilla_tui.state.effects import GLANCE_SECONDS
from net.api.intents import GorillaPainted
from net.api.scene import Scene
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import plays, staged


@plays
async def test_the_commentary_is_one_key_away_and_on_the_table_when_there_is_room(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.table(sitter)
        assert "Ben calls" not in sitter.text
        await sitter.press("e")
        assert all(line in sitter.text for line in ("Ben calls: Gorilla!", "Your turn!"))
        await sitter.press("e")
        await sitter.resize(200, 55)
        assert (sitter.screen, "Ben calls: Gorilla!" in sitter.text) == ("Table", True)


@plays
async def test_a_drawn_card_that_is_laid_at_once_says_so(tmp_path):
    async with staged(tmp_path) as sitter:
        game = Evening(NAMES[:3]).arrange("blue zebra", seat0="red tiger,green lion")
        game.game = replace(game.game, pile=(Card.named("blue lion"),) * 2)
        await game.move(Draw(0)).show(sitter, wait=1)
        assert "Ana draws the blue lion, and plays it!" in sitter.text
        assert ("Lucky draw!" in sitter.text, "+1" in sitter.text) == (True, False)


@plays
async def test_the_photo_finish_gives_way_when_our_turn_comes(tmp_path):
    async with staged(tmp_path) as sitter:
        hands = {"seat0": "red tiger", "seat1": "red gorilla,joker", "seat2": "blue lion,joker"}
        game = await Evening(NAMES[:3]).arrange(turn=1, **hands).play("red gorilla").show(sitter)
        await game.race((300.0, None, 400.0), (0, 2)).show(sitter, wait=1)
        assert "Photo finish" in sitter.text
        await game.play("blue lion").show(sitter)
        assert ("Photo finish" in sitter.text, "▼ ▼ ▼" in sitter.text) == (False, True)


@plays
async def test_the_loser_has_a_glance_at_the_photo_finish_and_no_time_is_below_zero(tmp_path):
    async with staged(tmp_path) as sitter:
        game = await gallery.gorilla(sitter, NAMES[:3])
        await game.race((600.0, None, -30.0), (2, 0)).show(sitter, wait=1)
        assert (" 0ms" in sitter.text, "-30" in sitter.text) == (True, False)
        await sitter.wait(GLANCE_SECONDS)
        assert "Photo finish" not in sitter.text


@plays
async def test_nothing_stale_contradicts_our_turn(tmp_path):
    async with staged(tmp_path) as sitter:
        hands = {"seat1": "red lion,joker", "seat2": "red monkey,red zebra,joker"}
        game = Evening(NAMES[:3]).arrange(turn=2, **hands)
        await game.play("red monkey").show(sitter)
        await sitter.press("enter")
        assert all(word in sitter.text for word in ("Skipped!", "not your turn"))
        await game.play("red lion").play("red zebra").show(sitter)
        assert "Your turn!" in sitter.text
        assert not any(word in sitter.text for word in ("Skipped!", "misses", "not your turn"))


@pytest.mark.parametrize("viewer", [0, None])
@plays
async def test_flying_cards_bury_no_name(tmp_path, viewer):
    async with staged(tmp_path) as sitter:
        await Evening(NAMES, viewer).deal().show(sitter)
        for _ in range(24):
            await sitter.wait(0.05)
            assert all(name in sitter.text for name in NAMES[1:])


class Ear:
    works, open = True, False

    def __init__(self):
        self.heard = []

    def keep_open(self, on):
        self.open = on

    def play(self, sound, volume):
        self.heard += [(sound, volume)] * self.open


@plays
async def test_one_key_mutes_and_the_volume_is_a_setting(tmp_path):
    async with staged(tmp_path, speaker=(ear := Ear())) as sitter:
        assert not ear.open
        game = await Evening().arrange().show(sitter)
        await sitter.press("m")
        await sitter.choose("Settings", "Volume")
        await sitter.press("escape", "u")
        assert ("Sound off" in sitter.text, ear.open) == (True, False)
        await game.play("red monkey").show(sitter)
        assert ear.heard == [(Sound.TURN, 80), (Sound.TURN, 100)]
        await sitter.press("u")
        await sitter.tell(Scene())
        assert (sitter.state.settings.values.sound, ear.open) == (True, False)


@pytest.mark.parametrize("device", [True, False])
@plays
async def test_the_roar_follows_the_paint_and_with_no_device_the_bell_rings(tmp_path, device):
    ear, order = Ear(), []
    ear.works, ear.play = device, lambda sound, volume: order.append(sound)
    async with staged(tmp_path, speaker=ear, settings={"bell": True}) as sitter:
        sitter.app.bell = lambda: order.append("bell")
        sitter.state.player.do = lambda intent: order.append(type(intent))
        await gallery.gorilla(sitter)
    assert order == [GorillaPainted, Sound.ROAR, *["bell"] * (not device)]
