"""Every control, in every scene and for every role, can be reached in all three front ends.

Most controls, such as the settings, are offered in the same way in many scenes. Each test tries
such a control only in the first of those scenes.
"""

import re
from itertools import product
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from gorilla_tui.plain.commands import Commands
from gorilla_tui.plain.descriptions import pickable
from gorilla_tui.plain.vocabulary import word_of
from gorilla_tui.state.controls import ControlSet, InfoScreen, controls_for, options
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import screen_kind_of
from gorilla_tui.state.table_options import OptionRow
from gorilla_tui.text.language import in_language, languages
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.choice_list import ChoiceList
from net.model.actions import SetOption
from tests.changing import table_with
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import (
    AT_A_TABLE,
    CLAIM,
    ROLES,
    SCENES,
    SETTINGS,
    StagedLaptop,
    StagedPhone,
    paths,
)

# What a front end leaves out on purpose, by the start of the control's id. The terminal has all.
NOT_IN_PLAIN = (
    *("replays", "animation", "look", "theme"),  # These are pictures.
    "become",  # `name Ben` does this.
    "name ",  # `rename 1 Ben` corrects anyone's name.
    "shorter",  # `ahead 2 300` sets any head start.
    *("no", "quit"),  # A question has only its yes. Any other line is a no.
)
# These belong to the laptop, as does all of home: a phone sits at its laptop's table.
NOT_ON_THE_PAGE = ("settings", "claim", "not claim", "quit")
# A laptop has these at home or in its settings. A phone's home is away from its table.
# Only a phone's screen locks.
ONLY_ON_THE_PAGE = {"learn", "alone", "own child", "language", "awake"}
# With no table yet a phone has no menu, so these are only keys.
KEYS_ONLY = {("joining", "sound"), ("joining", "rules")}

MENUS_OF_PEOPLE = ("rename", "drop")

ADVICE = SimpleNamespace(advice="All is well.")

EVERY_SITUATION = list(product(SCENES, ROLES))
# The parts of a ControlSet that hold controls. A front end shows each part in its own way.
PARTS = ("interruption_controls", "replies", "first", "items", "choices", "bar", "shortcuts")


@pytest.fixture
def used(monkeypatch):
    """The ids that a front end uses. Nothing is done, so the scene stays as it is."""
    ids = []
    for module in ("plain.commands", "plain.enter", "phones.phone", "tui.screens.base"):
        monkeypatch.setattr(
            f"gorilla_tui.{module}.use", lambda control, _: not ids.append(control.id)
        )
    return ids


def wanted(control_set, left_out=()):
    """By id, the ways to each control."""
    found = {}
    for path in paths(control_set):
        if not any(f"{control.id} ".startswith(left_out) for control in path):
            found.setdefault(path[-1].id, []).append(path)
    return found


class Tour:
    """Remembers which controls a test has tried, and how each of them was offered."""

    def __init__(self):
        self._tried = set()

    def untried(self, player, control_set, ways_by_id):
        """The entries of `ways_by_id` that no earlier scene has offered in the same way."""
        kind = screen_kind_of(player.table, RenderTime(1e9), False)
        screen = kind, bool(control_set.interruption_controls), bool(control_set.replies)
        for id, ways in ways_by_id.items():
            offers = tuple(how_it_is_offered(path, control_set, screen) for path in ways)
            if offers not in self._tried:
                self._tried.add(offers)
                yield id, ways


def how_it_is_offered(path, control_set, screen):
    """All that a front end goes by, when it shows the last control of the path or obeys its key."""
    *openers, control = path
    holder, shown_in = (openers[-1].opens, openers[-1].id) if openers else (control_set, screen)
    parts = {part: getattr(holder, part) for part in PARTS} | {"first": [holder.first]}
    # Of two controls that share a key, the earlier has it.
    keys = {*control.key.split(",")} - {""}
    rivals = (each.id for each in holder.controls if keys & {*each.key.split(",")})
    return (
        (shown_in, *(part for part in PARTS if control in parts[part])),
        (control.id, control.key, control.plain_help, control.hidden, type(control.opens)),
        tuple(rivals),
    )


def lines_for(path, control_set):
    """What to type for it."""
    *menus, control = path
    if menus and menus[-1].opens.confirms:
        return lines_for(menus, control_set) * 2
    if control.plain_help:
        return [f"{word_of(control)} {control.number or ''}"]
    return [str(pickable(control_set).index(control) + 1) if control in control_set.items else ""]


def test_the_plain_mode_has_every_control(tmp_path, used, monkeypatch):
    monkeypatch.setattr("gorilla_tui.doctor.diagnosis.diagnose", lambda *_: ADVICE)
    tour = Tour()
    for where, role in EVERY_SITUATION:
        laptop = StagedLaptop(tmp_path / where / role, SCENES[where](ROLES[role]), CLAIM)
        controls = wanted(laptop.control_set, NOT_IN_PLAIN)
        for id, ways in tour.untried(laptop.state.player, laptop.control_set, controls):
            control = (path := max(ways, key=lambda way: way[-1].plain_help))[-1]
            if isinstance(control.opens, ControlSet) and not control.plain_help:
                continue  # It only opens a menu, whose words work at once.
            used.clear()
            said = [laptop.type(line) for line in lines_for(path, laptop.control_set)]
            case = where, role, id, said
            if control.typed:  # It asks for a value.
                assert re.search("takes a (name|number from)|address", said[0][0]), case
            else:
                assert used[-1:] == [id], case
            # These scenes come with no events to tell, and no address for phones.
            if isinstance(control.opens, InfoScreen) and id not in ("recap", "replay", "add phone"):
                assert said[-1], case
            laptop.type("?")  # This answers no to any question.


def test_the_page_has_every_control(tmp_path, used):
    tour = Tour()
    for where, role in product(AT_A_TABLE, ROLES):
        scene = SCENES[where](ROLES[role])
        phone, laptops = StagedPhone(scene), StagedLaptop(tmp_path, scene, CLAIM).control_set
        player = phone.phone.player
        control_set = controls_for(screen_kind_of(player.table, RenderTime(1e9), False), player)
        own = wanted(control_set)
        if where != "joining":  # There, a laptop has some of home's controls.
            shared = {
                id for id, (way, *_) in own.items() if not {c.id for c in way} & ONLY_ON_THE_PAGE
            }
            assert wanted(laptops, NOT_ON_THE_PAGE).keys() == shared, (where, role)
        if phone.content.screen_kind == "lobby":
            # It lists the seats, for arrow keys. A finger touches the seat.
            own.pop("players", None)
        for id, ways in tour.untried(player, control_set, own):
            reached = []
            for path in ways:
                used.clear()
                if path[0].label in (button.label for button in phone.buttons()):
                    button = phone.tap(*(control.label for control in path))
                    reached.append(
                        used[-1:] == [id] or bool(button.opens) or bool(button.switch) or id == "no"
                    )
            assert (reached and all(reached)) or (where, id) in KEYS_ONLY, (where, role, id)


async def click(sitter, control):
    """Whether it is in sight."""
    screen = sitter.app.screen
    for choices in screen.query(ChoiceList):
        if control.id in (ids := [choice.id for choice in choices.choices]):
            await sitter.press(
                *["down"] * ((ids.index(control.id) - choices.highlighted) % len(ids)), "enter"
            )
            return True
    actions = [f"use({control.id!r})"]
    if control.id.startswith("card"):
        actions.append(f"play({[card.id for card in screen.control_set.items].index(control.id)})")
    for widget in screen.query(CanvasWidget):
        for region, action in widget.canvas.spots:
            if action in actions:
                await sitter.wait(1)  # Otherwise it would be half of a double click.
                await sitter.click_at(*(widget.region.offset + region.offset))
                return True
    return False


async def reaches(sitter, base, used, path, by_key):
    """Whether clicks along the path use its last control. With `by_key`, that one gets its key."""
    for screen in sitter.app.screen_stack[: sitter.app.screen_stack.index(base) : -1]:
        sitter.app.call_later(screen.action_close)
        await sitter.settle()
    assert sitter.app.screen is base
    used.clear()
    for opener, control in zip((None, *path), path, strict=False):
        if opener and opener.id in MENUS_OF_PEOPLE:
            # The terminal shows no such menu. Its key or its button is for the highlighted person.
            await sitter.press(*["left"] * 9, *["right"] * (control.number - 1))
            control = replace(control, key=opener.key)
            if by_key and control.id == path[-1].id:
                await sitter.press(control.key)
                break
        if control.id in MENUS_OF_PEOPLE:
            continue
        if by_key and control is path[-1]:
            await sitter.wait(1)
            await sitter.press(control.key.split(",")[0])
        elif not await click(sitter, control):
            return False
    return used[-1:] == [path[-1].id] or getattr(sitter.app.screen, "opener", "") == path[-1].id


@pytest.mark.slow
@plays
async def test_the_terminal_shows_every_control_and_obeys_its_key(tmp_path, used, monkeypatch):
    monkeypatch.setattr("gorilla_tui.doctor.diagnosis.diagnose", lambda *_: ADVICE)
    tour = Tour()
    for where, role in EVERY_SITUATION:
        async with staged(tmp_path / where / role, settings=SETTINGS) as sitter:
            await sitter.tell(SCENES[where](ROLES[role]))
            base = sitter.app.screen
            if where in ("lobby", "turn"):
                await sitter.invited(CLAIM)
            controls = wanted(base.control_set)
            for id in MENUS_OF_PEOPLE:
                controls.pop(id, None)
            for id, ways in tour.untried(sitter.state.player, base.control_set, controls):
                case = where, role, id
                seen = [way for way in ways if await reaches(sitter, base, used, way, by_key=False)]
                assert seen, case
                if seen[-1][-1].key:
                    assert await reaches(sitter, base, used, seen[-1], by_key=True), case


@pytest.fixture
def new_option(monkeypatch):
    """A second row for the turn timer, under other words."""
    row = OptionRow(
        "pace", "turn_timer", "Pace", "pace: change the pace", (0, 7), lambda _: "fast", str
    )
    monkeypatch.setattr(options, "OPTION_ROWS", [*options.OPTION_ROWS, row])


@plays
async def test_a_new_table_option_touches_no_front_end(tmp_path, new_option):
    scene = SCENES["lobby"](0)
    phone, laptop = StagedPhone(scene), StagedLaptop(tmp_path / "plain", scene)
    phone.tap("Options", "Pace")
    assert "pace: change the pace" in laptop.type("?")
    laptop.type("pace")
    async with staged(tmp_path) as sitter:
        await sitter.tell(scene)
        await sitter.click("Options")
        await sitter.click("Pace")
        assert phone.sent == laptop.sent == sitter.sent[1:] == [SetOption("turn_timer", 7)]
        scene = replace(
            SCENES["lobby"](None), table=table_with(scene.table, locked=True, turn_timer=7)
        )
        await sitter.tell(scene)
        assert "Pace: fast" in sitter.text and "Pace: fast" in StagedPhone(scene).content.summary
    assert any("Pace: fast" in line for line in StagedLaptop(tmp_path / "plain", scene).type("who"))


# A digit picks a row, and these move, confirm or go back, whatever the screen.
GENERAL = {*"123456789", "enter", "escape", "left", "right", "up", "down", ""}
MEANINGS = {
    "b": {"add bot", "step away"},  # Each gives a seat to a bot.
    "e": {"recap", "replay"},  # Each shows what has happened in the game.
    "m": {"menu", "more"},
    "n": {"no", "not claim", "not agree", "not hand over"},
    "p": {"pause", "play on", "change player"},
    "q": {"leave", "quit", "back"},
    "r": {"react", "rename"},
    "w": {"watch", "sit"},
    "x": {"remove", "forget", "drop"},
    "y": {"yes leave", "yes forget", "yes open", "yes drop", "agree", "hand over"},
}


def test_a_letter_has_one_meaning_everywhere(tmp_path):
    control_sets = [
        StagedLaptop(tmp_path, scene(seat), CLAIM).control_set
        for scene in SCENES.values()
        for seat in ROLES.values()
    ]
    (learner := StagedLaptop(tmp_path, SCENES["home"](0))).use("learn")
    ids = {}
    for control in (
        control
        for control_set in (*control_sets, learner.control_set)
        for control in control_set.walk()
    ):
        for key in {*control.key.split(",")} - GENERAL:
            ids.setdefault(key, set()).add(re.sub(r" ([\da-f]+|g)$", "", control.id))
    assert {key: meanings for key, meanings in ids.items() if len(meanings) > 1} == MEANINGS


def test_no_two_commands_share_a_word_in_any_language(tmp_path):
    for where, role in EVERY_SITUATION:
        laptop = StagedLaptop(tmp_path, SCENES[where](ROLES[role]), CLAIM)
        # `plain_help` is untranslated, so the same commands serve every language.
        commands = {each.plain_help: each for each in Commands(laptop.state, print).available}
        for language in languages():
            with in_language(language):
                words = [word_of(control) for control in commands.values()]
            case = where, role, language, words
            assert len(set(words)) == len(words), case
            assert all(word == word.lower() for word in words), case
