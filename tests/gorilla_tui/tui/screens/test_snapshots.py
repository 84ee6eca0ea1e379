"""After a deliberate change, run with --snapshot-update and look at the new files."""

import asyncio

import pytest
from pytest_textual_snapshot import SVGImageExtension, normalize_svg

from tests.gorilla_tui.gallery import GALLERY
from tests.gorilla_tui.sitter import staged

VARIANTS = {
    "french": ("seven_seats", (80, 24), {"language": "fr"}),
    "light": ("table", (80, 24), {"theme": "light"}),
    "sixteen": ("table", (80, 24), {"look": "sixteen"}),
    "mono": ("table", (80, 24), {"look": "mono"}),
    "ascii": ("table", (80, 24), {"look": "ascii"}),
    "large": ("table", (140, 44), None),
    "large_home": ("home", (140, 44), None),
    "large_lobby": ("lobby", (140, 44), None),
    "large_win": ("win", (140, 44), None),
    "large_road": ("road", (200, 55), None),
    "mono_road": ("road", (80, 24), {"look": "mono"}),
    "ascii_party": ("party", (80, 24), {"look": "ascii"}),
    "sixteen_settings": ("settings", (80, 24), {"look": "sixteen"}),
    "ascii_name": ("name", (80, 24), {"look": "ascii"}),
    "too_small": ("table", (50, 12), None),
}
SHOTS = {name: (name, (80, 24), None) for name in GALLERY} | VARIANTS


@pytest.mark.parametrize("shot", SHOTS)
def test_screen_looks_as_it_did(shot, snapshot, tmp_path):
    name, size, settings = SHOTS[shot]

    async def take():
        async with staged(tmp_path, size, settings=settings) as sitter:
            await GALLERY[name](sitter)
            return normalize_svg(sitter.app.export_screenshot(simplify=True))

    assert asyncio.run(take()) == snapshot.use_extension(SVGImageExtension)
