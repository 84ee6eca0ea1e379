"""Draws every picture in this folder with the real app: `python -m screenshots.regenerate`.

The scenes are scripted, so that the pictures are the same on every run. It needs the development
tools and the font DejaVu Sans Mono; the page for phones also needs root and Chromium.
"""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from coloraide import Color
from PIL import Image, ImageDraw
from rich.segment import Segment

from engine.cards import Card
from engine.moves import Call
from gorilla_tui.art import Look, Size, card_picture
from gorilla_tui.art import sheet as sprites
from gorilla_tui.web.page_source import PAGE
from tests.browsers import gallery as page
from tests.browsers.chromium import browsers
from tests.gorilla_tui.gallery import GALLERY
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import staged
from tests.picture import draw

FOLDER = Path(__file__).parent
SMALL, MEDIUM, LARGE = (80, 24), (120, 30), (200, 55)
FRAME = 0.06  # seconds

# File name: the gallery's screen, the window's size, the settings.
PICTURES = {
    "home": ("home", SMALL, {}),
    "home-large": ("home", LARGE, {}),
    "lobby": ("lobby", SMALL, {}),
    "levels": ("road", SMALL, {}),
    "add-a-phone": ("phones", SMALL, {}),
    "table": ("table", SMALL, {}),
    "table-large": ("late_in_a_game", LARGE, {}),
    "table-medium": ("table", MEDIUM, {}),
    "twins": ("twins_race", SMALL, {}),
    "gorilla": ("gorilla", SMALL, {}),
    "photo-finish": ("photo_finish", MEDIUM, {}),
    "quick": ("quick", SMALL, {}),
    "standings": ("standings", SMALL, {}),
    "win": ("win", MEDIUM, {}),
    "champion": ("champion", SMALL, {}),
    "spectator": ("spectator", LARGE, {}),
    "rules": ("rules", SMALL, {}),
    "practice": ("practice", SMALL, {}),
    "replay": ("replay", SMALL, {}),
    "french": ("skip", SMALL, {"language": "fr"}),
    "seven-seats": ("seven_seats", MEDIUM, {}),
    "light": ("table", SMALL, {"theme": "light"}),
    "ascii": ("table", SMALL, {"look": "ascii"}),
}
GAP = 12
# File name: the browser's size, and the page's screens.
PAGES = {
    "phones": ((360, 700), [page.lobby, page.table, page.gorilla, page.win]),
    "phone-small": ((320, 568), [page.crowded, page.photo_finish, page.stuck]),
    "phone-sideways": ((700, 360), [page.table]),
    "television": ((1920, 1080), [page.television]),
}


async def late_in_a_game(sitter):
    """A few turns with a race among them, so that the commentary and the photo finish are full."""
    game = Evening(("Ana", "Mei", "Zoé", "Grandma")).arrange(
        "red crocodile",
        seat0="red tiger,yellow elephant,green crocodile,blue monkey,green parrot,yellow lion",
        seat1="blue tiger,yellow hippo,green hippo",
        seat2="blue gorilla,red zebra,yellow zebra,green lion,red hippo",
        seat3="yellow giraffe,green zebra,red lion",
    )
    game.play("red tiger").play("blue tiger").play("blue gorilla")
    game.race((312.0, 431.0, None, 604.0), (1, 0, 3))
    game.play("yellow giraffe").play("yellow lion").move(Call(1)).play("yellow hippo")
    game.play("yellow zebra").play("green zebra")
    await game.show(sitter, wait=10)


async def photograph(name, screen, size, settings):
    with TemporaryDirectory() as home:
        async with staged(Path(home), size, settings=settings or None) as sitter:
            await (GALLERY | {"late_in_a_game": late_in_a_game})[screen](sitter)
            draw(sitter.rows).save(FOLDER / f"{name}.png", optimize=True)


async def film(sitter):
    """The last moves of a game. Returns each frame's rows and its length in seconds."""
    frames = []

    async def roll(seconds):
        for _ in range(round(seconds / FRAME)):
            if frames and frames[-1][0] == sitter.rows:
                frames[-1][1] += FRAME
            else:
                frames.append([sitter.rows, FRAME])
            await sitter.wait(FRAME)

    async def show(seconds):
        await game.show(sitter)
        await roll(seconds)

    game = Evening(NAMES[:4]).arrange(
        "red crocodile",
        seat0="red tiger,yellow elephant,green parrot",
        seat1="blue tiger,green monkey,blue lion,yellow hippo,green hippo",
        seat2="blue gorilla,red zebra,yellow zebra,green lion",
        seat3="yellow giraffe,yellow lion,red lion",
    )
    await show(1.0)
    for card in ("red tiger", "blue tiger", "blue gorilla"):
        game.play(card)
        await show(1.1)
    game.race((312.0, 431.0, None, 604.0), (1, 0, 3))
    await show(2.6)
    await sitter.wait(3)  # the rest of the photo finish
    for card in ("yellow giraffe", "yellow elephant"):
        game.play(card)
        await show(1.3)
    game.move(Call(0))
    await show(1.0)
    for card in ("yellow lion", "green lion", "green hippo", "green parrot"):
        game.play(card)
        await show(0.9)
    await roll(3.0)
    return frames


async def animate():
    with TemporaryDirectory() as home:
        async with staged(Path(home)) as sitter:
            frames = await film(sitter)
    first, *rest = (
        draw(rows).quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        for rows, _seconds in frames
    )
    lengths = [round(1000 * seconds) for _rows, seconds in frames]
    first.save(FOLDER / "game.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


def photograph_a_hand():
    """From the top: as most see it, then with simulated deuteranopia and protanopia."""
    hand = [*map(Card.named, ("red lion", "green lion", "yellow lion", "blue lion"))]
    cards = [card_picture(c, Size.SMALL, Look.FULL, dim=dim) for dim in (False, True) for c in hand]
    strip = draw([part for card in cards for part in (*card[y], Segment(" "))] for y in range(6))
    strip = strip.quantize(255, dither=Image.Dither.NONE)
    palette, sheet = (
        strip.getpalette(),
        Image.new("RGB", (strip.width, 3 * (strip.height + GAP) - GAP)),
    )
    for row, vision in enumerate((None, "deutan", "protan")):
        colours = (
            Color("srgb", [c / 255 for c in palette[n : n + 3]]) for n in range(0, len(palette), 3)
        )
        seen = (c.filter(vision, out_space="srgb").clip() if vision else c for c in colours)
        strip.putpalette([round(255 * c) for colour in seen for c in colour.coords()])
        sheet.paste(strip, (0, row * (strip.height + GAP)))
    sheet.save(FOLDER / "colour-blind.png", optimize=True)


def photograph_the_page():
    """Several screens of one size stand side by side."""
    with (
        browsers() as launch,
        TemporaryDirectory() as home,
        page.studio(launch, Path(home)) as arrive,
    ):
        for name, ((width, height), screens) in PAGES.items():
            sheet = Image.new("RGB", (len(screens) * (width + GAP) - GAP, height), "white")
            for number, screen in enumerate(screens):
                player = "" if screen in page.WATCHING else "Ana"
                phone, peer = arrive(player, size=(width, height), reduced_motion="reduce")
                screen(phone, peer)
                phone.page.wait_for_function("() => [...document.images].every(i => i.complete)")
                sheet.paste(
                    Image.open(BytesIO(phone.page.screenshot())), (number * (width + GAP), 0)
                )
                phone.context.close()
            sheet.save(FOLDER / f"{name}.png", optimize=True)


def photograph_a_tablet():
    width, height = size = 360, 520
    sheet = Image.new("RGB", (4 * (width + GAP) - GAP, height), "white")

    def take(phone, screen_kind, number):
        phone.reach(screen_kind)
        sheet.paste(Image.open(BytesIO(phone.page.screenshot())), (number * (width + GAP), 0))

    with (
        browsers() as launch,
        TemporaryDirectory() as home,
        page.studio(launch, Path(home)) as arrive,
    ):
        phone, _ = arrive(None, size=size, reduced_motion="reduce")
        take(phone, "welcome", 0)
        phone.tap("Learn")
        take(phone, "table", 2)
        phone.tap("Back")
        take(phone, "question", 1)
        phone, peer = arrive(size=size, reduced_motion="reduce")
        page.gentle_loss(phone, peer, NAMES[:3])
        take(phone, "result", 3)
    sheet.save(FOLDER / "tablet.png", optimize=True)


def one_table():
    """A laptop and a phone, at one moment of one game."""

    def moment(viewer):
        hands = {"seat0": "red tiger,blue zebra,yellow elephant,green parrot,blue gorilla"}
        hands["seat1"] = "red lion,green monkey,yellow hippo,blue giraffe"
        game = Evening(NAMES[:3], viewer).arrange(
            "green crocodile", turn=2, seat2="green lion,red zebra,blue hippo,joker", **hands
        )
        game.play("green lion")
        game.missed, game.events = game.missed + game.events, ()
        return game

    async def laptop(home):
        async with staged(home, MEDIUM) as sitter:
            await moment(0).show(sitter)
            return draw(sitter.rows)

    with TemporaryDirectory() as home:
        screen = asyncio.run(laptop(Path(home)))
        with browsers() as launch, page.studio(launch, Path(home)) as arrive:
            phone, peer = arrive(NAMES[1], size=(360, 680), reduced_motion="reduce")
            peer.tell(*moment(1).told())
            phone.reach("table")
            small = Image.open(BytesIO(phone.page.screenshot()))
    small = small.resize(
        (small.width * screen.height // small.height, screen.height), Image.LANCZOS
    )
    sheet = Image.new("RGBA", (screen.width + small.width + 9 * GAP, screen.height + 4 * GAP))
    for picture, x in ((screen, 2 * GAP), (small, screen.width + 7 * GAP)):
        case = (x - GAP, GAP, x + picture.width + GAP, picture.height + 3 * GAP)
        ImageDraw.Draw(sheet).rounded_rectangle(case, GAP, "#4a5054")
        sheet.paste(picture, (x, 2 * GAP))
    sheet.save(FOLDER / "one-table.png", optimize=True)


def home_screen_icon():
    """Phones take no SVG for this."""
    pixels, icon = sprites.sheet("gorilla").pixels("medium"), Image.new("RGB", (24, 24), "#ffcf33")
    for y, row in enumerate(pixels, 24 - len(pixels)):
        for x, paint in enumerate(row, 2):
            if paint:
                icon.putpixel((x, y), tuple(paint.rgb))
    icon.resize((192, 192), Image.NEAREST).quantize(8).save(PAGE / "icon.png", optimize=True)


async def main():
    for name, shot in PICTURES.items():
        await photograph(name, *shot)
    await animate()


if __name__ == "__main__":
    asyncio.run(main())
    photograph_a_hand()
    photograph_the_page()
    photograph_a_tablet()
    one_table()
    home_screen_icon()
