"""At 80x24, no language has words that are cut off, or that overlap, where English has none."""

import asyncio
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from engine.events import Caught, Reversed, Skipped, Won
from engine.game import Need, Rules
from gorilla_tui.state.lessons import LESSONS
from gorilla_tui.state.phones import PhoneAtTable, PhonesStatus
from gorilla_tui.text import words
from gorilla_tui.text.language import languages
from gorilla_tui.text.rules import PAGES
from gorilla_tui.tui.drawing import canvas as drawing
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from net.api.scene import (
    NUDGE,
    ActionDenied,
    Changed,
    GameEvents,
    ReactionSeen,
    Scene,
    TablesMerged,
    TooOften,
    Waiting,
    WayOut,
)
from net.model.actions import Reaction
from net.model.changes import TableChange
from net.model.member import HeadStart, Presence
from tests.changing import table_with
from tests.gorilla_tui import gallery
from tests.gorilla_tui.scenes import NAMES, Evening, every_option_change
from tests.gorilla_tui.sitter import staged
from tests.gorilla_tui.situations import SCENES


async def every_line(sitter):
    """What the gallery's screens don't happen to say."""
    await sitter.press("h")
    for page in PAGES:
        yield page.title
        await sitter.press("right")
    await sitter.press("escape", "l")
    for number in range(len(LESSONS)):
        for passed in (False, True):
            sitter.state.player.practice_round.start(number)
            sitter.state.player.practice_round.passed = passed
            await sitter.wait(0)
            yield f"lesson {number}"
    await sitter.press("escape")
    for name, scene in SCENES.items():
        await sitter.tell(scene(2))
        yield name
    for rules in Rules:
        await Evening(rules=rules).show(sitter)
        await sitter.press("o")
        yield rules
        await sitter.press("escape")
    game = await Evening(rules=Rules.QUICK).arrange().show(sitter)
    events = (Skipped(1), Reversed(), Caught(1, 2), Won(1))
    notifications = [
        *map(ActionDenied, words.REFUSALS),
        *(ReactionSeen("Ben", each) for each in Reaction),
    ]
    notifications += [
        Changed(kind, ("Grandma",), "Idris", n) for kind in TableChange for n in (0, 20)
    ]
    notifications += [
        *every_option_change("Grandma"),
        Changed(TableChange.STOPPED, ()),
        TablesMerged("Grandma"),
        TooOften(0),
    ]
    for item in (*notifications, *(GameEvents(game.setup, (event,), True) for event in events)):
        await sitter.tell(game.scene(), item)
        yield repr(item)[:40]
        sitter.state.clock.time += 10
    for need in Need:
        await sitter.tell(game.scene(view=replace(game.scene().view, need=need)))
        yield need
    game.game = replace(game.game, shuffles=2)
    scenes = [game.scene(), game.scene(waited=NUDGE), game.scene(reconnecting=True)]
    scenes += [game.scene(waiting=Waiting(NAMES[1:3], way), asleep=NAMES[1:3]) for way in WayOut]
    states = [*({"presence": each} for each in Presence), {"head_start": HeadStart(ms=100)}]
    scenes += [game.scene(table=gallery.with_member(game.table, 1, **each)) for each in states]
    for number, scene in enumerate((*scenes, Scene())):
        await sitter.tell(scene)
        yield f"scene {number}"


async def rarer_scenes(sitter):
    for viewer in (1, None):
        game = Evening(viewer=viewer, rules=Rules.TWINS).arrange("blue tiger").play("red tiger")
        await game.show(sitter)
        yield "a race for twins"
        await game.twins((None,) * 4, ()).show(sitter, wait=1)
        yield "nobody slaps"
    await Evening().arrange(seat0="red panther,joker").play("red panther").show(sitter)
    yield "a panther"
    game = Evening(viewer=None).arrange()
    waiting = tuple(replace(each, wants_seat=True) for each in game.table.spectators)
    await game.show(sitter, table=replace(game.table, spectators=waiting))
    yield "a latecomer"
    await gallery.go_home(sitter)
    await gallery.phones(sitter)
    await Evening().show(sitter, table=table_with(Evening().table, locked=True))
    asleep = (PhoneAtTable("Grandma", asleep=True, watching=False),)
    for at_table in (PhonesStatus("http://127.0.0.1:1"), PhonesStatus("http://10.0.0.1:1", asleep)):
        await sitter.invited(at_table)
        yield "the code for phones"
    await sitter.tell(replace(sitter.state.table.scene, vpn_address="100.101.102.103"))
    yield "the code for phones, with a VPN"


class Inspector:
    """It notes each fault under the line of the source that drew the words."""

    def __init__(self):
        self.faults, self._written = {}, []
        self.screen = 0  # counts those that it has looked at

    def watch(self, stack):
        write, paragraph, cut = Canvas.write, Canvas.paragraph, drawing.cut

        def watched_cut(text, width):
            if cell_len(text) > width:
                self._note(f"cut to {width} columns", text)
            return cut(text, width)

        def watched_write(canvas, x, y, text, style, width=None):
            end = write(canvas, x, y, text, style, width)
            if any(map(str.isalpha, text)):
                start, stop = (
                    x + len(text) - len(text.lstrip()),
                    end - len(text) + len(text.rstrip()),
                )
                if start < 0 or stop > canvas.width or not 0 <= y < canvas.height:
                    self._note("off its edge", text)
                self._check_overlap(canvas, y, start, stop, text)
            return end

        def watched_paragraph(canvas, region, text, style):
            if len(wrapped(text, region.width)) > region.height:
                self._note(f"over {region.height} lines of {region.width}", text)
            return paragraph(canvas, region, text, style)

        stack.enter_context(patch.object(drawing, "cut", watched_cut))
        stack.enter_context(patch.object(Canvas, "write", watched_write))
        stack.enter_context(patch.object(Canvas, "paragraph", watched_paragraph))

    def look_at(self, sitter, name):
        screen, shown = sitter.app.screen, sitter.text
        for each in screen.query(Paragraph):
            if each.display and not all(word in shown for word in each.text.split()):
                self.faults[f"a paragraph of {name} is cut"] = each.text
        for bar in screen.query(KeyBar):
            if (over := sum(key.width for key in bar.buttons()) - bar.size.width) > 0:
                labels = [key.label for key in bar.buttons()]
                self.faults[f"the keys of {name} do not fit"] = f"{over} over: {labels}"

    def _check_overlap(self, canvas, y, start, stop, text):
        if not self._written or self._written[0][0] is not canvas:
            self._written = []
        for _, row, left, right, other in self._written:
            if row == y and left < stop and start < right:
                self._note("overlap", f"{text} | {other}")
        self._written.append((canvas, y, start, stop, text))

    def _note(self, fault, text):
        frame = sys._getframe()
        while (file := Path(frame.f_code.co_filename).stem) in ("canvas", "test_languages"):
            frame = frame.f_back
        self.faults[f"{file}.py:{frame.f_lineno} {fault.split()[0]}", self.screen] = (fault, text)


def faults_in(language, home):
    inspector = Inspector()

    async def look():
        async with staged(home, settings={"language": language, "animation": False}) as sitter:
            for screens in (gallery.tour(sitter), every_line(sitter), rarer_scenes(sitter)):
                async for name in screens:
                    inspector.look_at(sitter, name)
                    inspector.screen += 1

    with ExitStack() as stack:
        inspector.watch(stack)
        asyncio.run(look())
    return inspector.faults


@pytest.fixture(scope="module")
def in_english(tmp_path_factory):
    """Some words cover others on purpose, such as a ribbon over the pile."""
    return faults_in("en", tmp_path_factory.mktemp("english"))


def test_english_has_no_words_that_are_cut(in_english):
    assert {each for each in in_english.values() if each[0] != "overlap"} == set()


@pytest.mark.parametrize("language", languages()[1:])
def test_everything_fits(language, in_english, tmp_path):
    faults = faults_in(language, tmp_path)
    new = sorted({str(fault) for where, fault in faults.items() if where not in in_english})
    assert not new, "\n".join(new)
