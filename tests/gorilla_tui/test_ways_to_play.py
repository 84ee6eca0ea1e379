"""Quick, Twins, stepping away, stopping and the standings, on all three front ends."""

import re
from datetime import date

import pytest
from msgspec.structs import replace
from textual.strip import Strip

from engine.game import Rules
from gorilla_tui.art import Look, Size, card_picture
from gorilla_tui.phones.page_requests import ChoosePlayer, SlapGorilla
from gorilla_tui.sound import Sound
from gorilla_tui.state.advice import notice
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.standings import periods
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.standings import StandingsTotals
from gorilla_tui.tui.widgets import reveal
from gorilla_tui.tui.widgets.reveal import SHOUT
from gorilla_tui.web.views import race_for
from net.api.intents import GorillaPainted, PlaySolo, SlapKey
from net.api.scene import IDLE, NUDGE
from net.model.actions import HandToBot, SetOption, StepAway, StopGame
from net.model.member import LinkQuality
from net.model.table import Match, Score
from tests.changing import table_with
from tests.gorilla_tui.gallery import twins_race, with_member
from tests.gorilla_tui.phones.home import Home, content_of
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import BEN, SCENES, StagedLaptop, StagedPhone

MEI, TOM = Score("Mei", 9, 7, 0, 251.0, id="1" * 16), Score("Tom", 2, 1, id="2" * 16)
TOTALS = StandingsTotals([MEI, TOM], {date.today(): [TOM]})


def noticed(*scenes_with_notifications):
    """The notice after each."""
    table, found = TableState(), []
    for scene, *notifications in scenes_with_notifications:
        table.follow(scene, tuple(notifications), 0.0, False)
        found.append((said := notice(table, 100.0)) and said.text)
    return found


async def on_each(home, scene):
    """All the words on the terminal, on the page, and in the plain mode."""
    laptop = StagedLaptop(home / "plain", scene)
    laptop.app.narrate()
    async with staged(home) as sitter:
        await sitter.tell(scene)
        return sitter.text, repr(StagedPhone(scene).content), "\n".join(laptop.lines)


def away():
    game = Evening().arrange()
    return game.scene(table=with_member(game.table, 0, stepped_away=True))


@pytest.mark.parametrize("rules", [Rules.QUICK, Rules.TWINS])
@pytest.mark.parametrize("seat", [0, None])
@plays
async def test_every_screen_names_the_way_to_play(tmp_path, rules, seat):
    evening = Evening(viewer=seat, rules=rules)
    for scene in (evening.scene(), evening.arrange().scene()):
        assert all(rules.title() in text for text in await on_each(tmp_path, scene))


@plays
async def test_in_quick_every_screen_shows_the_pile_as_a_clock_and_warns_of_the_end(tmp_path):
    game = Evening(rules=Rules.QUICK).arrange()
    for text in await on_each(tmp_path, game.scene()):
        assert "29 to go" in text and "When the pile runs out" not in text
    game.game = replace(game.game, pile=game.game.pile[:3])
    for text in await on_each(tmp_path, game.scene()):
        assert "3 to go" in text and "When the pile runs out" in text
    game.game = replace(game.game, shuffles=2)
    assert all("Time's up!" in text for text in await on_each(tmp_path, game.scene()))


def test_a_matchs_stars_are_on_the_pages_table_and_in_plain_lines(tmp_path):
    game = Evening().arrange()
    assert {seat.stars for seat in StagedPhone(game.scene()).content.seats} == {""}
    ana, ben, *_ = seats = game.table.seats
    scores = tuple(Score(member.name, 3, id=member.score_id) for member in seats)
    winners = (ben.score_id, ana.score_id, ben.score_id)
    scene = game.scene(table=table_with(game.table, match=Match(3, winners), scores=scores))
    assert [seat.stars for seat in StagedPhone(scene).content.seats] == ["★○○", "★★○", "○○○", "○○○"]
    said = StagedLaptop(tmp_path, scene).type("n")
    assert "It takes 3 wins to be the champion. So far: Ben 2, Ana 1." in said


@pytest.mark.parametrize(
    ("link", "solo", "is_said"),
    [
        (LinkQuality.GOOD, False, False),
        (LinkQuality.UNFAIR, False, True),
        (LinkQuality.UNFAIR, True, False),
    ],
)
def test_the_pages_table_speaks_of_wifi_only_if_it_is_bad_and_others_play(link, solo, is_said):
    game = Evening(("Ana", "Coco", "Coco")).arrange()
    content = StagedPhone(
        game.scene(table=with_member(game.table, 0, link=link), solo=solo)
    ).content
    assert ("Wi-Fi" in repr((content.seats, content.line, content.notice))) == is_said


def test_the_option_goes_round_the_three_and_says_what_each_is(tmp_path):
    rows = [
        StagedLaptop(tmp_path, Evening(rules=r).scene()).control_set.find("game") for r in Rules
    ]
    assert [row.value for row in rows] == ["Classic", "Quick", "Twins"]
    assert [row.does for row in rows] == [
        SetOption("rules", r) for r in ("quick", "twins", "classic")
    ]
    assert len({row.about for row in rows} - {""}) == 3


def test_playing_alone_has_the_choice_too(tmp_path):
    laptop = StagedLaptop(tmp_path, SCENES["home"](0))
    assert laptop.type("game")[0] == "Game: Quick"
    assert [(type(each), each.rules) for each in laptop.use("level 2")] == [(PlaySolo, "quick")]


def test_a_tablet_plays_twins_alone_and_can_stop_and_deal_again():
    home = Home(at_home=True)
    tablet = home.enter(home.visit(), ChoosePlayer("Mia", then="learn"))
    home.touch(tablet, "Back", "Game", "Game", "Play alone")
    assert content_of(tablet).board.game == "Twins"
    tablet.request(content_of(tablet).sheets["stop"].buttons[1].do)
    home.network.run(1)
    assert content_of(tablet).screen_kind == "lobby"


def test_a_newcomer_to_twins_is_told_until_its_first_race():
    game = Evening(rules=Rules.TWINS)
    lobby, dealt = game.told(), game.arrange("blue tiger").told()
    raced = game.play("red tiger").twins((None, 300.0, 400.0, None), (1, 2)).told()
    told = "Twins: The same animal twice? The first to slap plays next."
    assert noticed(lobby, dealt, raced, lobby) == [told, told, None, None]


def test_a_table_of_six_is_told_of_quick_only_until_its_first_deal():
    five, game = Evening(NAMES[:5]), Evening(NAMES[:6])
    lobby = game.told()
    before, told, *after = noticed(five.told(), lobby, game.deal().told(), lobby)
    assert "Quick" in told and [before, *after] == [None] * 3


@plays
async def test_a_race_for_twins_shows_its_two_cards_on_every_screen(tmp_path):
    game = Evening(rules=Rules.TWINS).arrange("blue lion", 1, seat1="red lion,joker")
    possible = StagedPhone(game.scene()).content.board.possible_twins
    scene = game.play("red lion").scene()
    race = race_for(StagedPhone(scene).phone.table, RenderTime(0.0))
    assert race.twins == ["blue-lion", "red-lion"]
    assert possible[0] == "blue-lion" and "red-lion" in possible[1:]
    laptop = StagedLaptop(tmp_path / "plain", scene)
    laptop.app.narrate()
    assert laptop.lines[-2:] == ["Twins! Slap with Enter!", "The twins: blue lion and red lion."]
    async with staged(tmp_path, settings={"look": "ascii"}) as sitter:
        await sitter.tell(scene)
        pictures = (card_picture(card, Size.MEDIUM, Look.ASCII) for card in scene.gorilla.twins)
        for rows in zip(*pictures, strict=True):
            left, right = (re.escape("".join(part.text for part in row)) for row in rows)
            assert re.search(f"{left}.+{right}", sitter.text)
        assert SHOUT in sitter.rows[-1].text and sitter.sent_of(GorillaPainted)


@plays
async def test_no_twin_is_drawn_at_the_moment_of_its_race(tmp_path, monkeypatch):
    async with staged(tmp_path, (101, 31)) as sitter:
        await Evening().show(sitter)
        game = Evening(rules=Rules.TWINS).arrange("blue lion", 1, seat1="red lion,joker")
        await game.show(sitter)
        while sitter.app._unprepared:
            await sitter.app._prepare_one()
        for slow in ("fitted_card_picture", "twins_rays_picture"):
            monkeypatch.setattr(reveal, slow, None)
        await game.play("red lion").show(sitter)
        assert SHOUT in sitter.text
        # A row's escape codes are joined from those of its parts, and must equal the whole row's.
        for row in sitter.app.screen.query_one(reveal.GorillaReveal).canvas.strips:
            assert row.render(sitter.app.console) == Strip(row).render(sitter.app.console)
            assert Strip(row).cell_length == 101


@pytest.mark.parametrize("size", [(1, 1), (30, 8), (49, 13)])
@plays
async def test_twins_do_not_crash_a_tiny_window(tmp_path, size):
    async with staged(tmp_path, size) as sitter:
        await twins_race(sitter)
        assert sitter.screen == "Race" and {row.cell_length for row in sitter.rows} == {size[0]}


@plays
async def test_a_twins_photo_finish_shows_a_winner_and_no_penalty(tmp_path):
    game = Evening(rules=Rules.TWINS).arrange("blue tiger").play("red tiger")
    scene, *notifications = game.twins((None, 300.0, 250.0, None), (1, 2)).told()
    phone, laptop = StagedPhone(scene), StagedLaptop(tmp_path / "plain", scene)
    phone.tell(scene, notifications)
    laptop.app.take((scene, notifications))
    laptop.app.narrate()
    bars = phone.content.board.finish.bars
    assert [(bar.name, bar.won, bar.penalty) for bar in bars] == [
        ("Zoé", True, 0),
        ("Ben", False, 0),
        ("Coco", False, 0),
    ]
    assert "Twins! Zoé was the quickest!" in laptop.lines
    async with staged(tmp_path) as sitter:
        await sitter.tell(scene, *notifications)
        assert "250ms" in sitter.text and re.search("Zoé .*★", sitter.text)
        assert "+3" not in sitter.text


@plays
async def test_after_fifteen_seconds_your_own_screen_nudges_you_with_a_sound(tmp_path):
    game, table = Evening().arrange(), TableState()
    rings = [table.follow(game.scene(waited=s), (), 0.0, False) for s in (0, 0, NUDGE, NUDGE)]
    assert rings == [True, False, True, False] and [*table.sounds] == [Sound.TURN] * 2
    texts = await on_each(tmp_path, game.scene(waited=NUDGE))
    assert all("Everyone is waiting for you!" in text for text in texts)


def test_after_thirty_seconds_the_others_may_hand_a_seat_to_a_bot_even_a_childs(tmp_path):
    def offer(turn, waited, viewer=0):
        scene = Evening(viewer=viewer).arrange(turn=turn).scene(waited=waited)
        return (
            control := StagedLaptop(tmp_path, scene).control_set.find("hand over")
        ) and control.does

    assert offer(1, IDLE) == HandToBot(BEN)
    assert offer(2, IDLE) and not offer(1, IDLE, viewer=2)  # A child leaves it to an adult.
    assert [offer(1, NUDGE), offer(0, IDLE), offer(1, IDLE, None)] == [None] * 3


@pytest.mark.parametrize("key", ["enter", "space", "q", "left", "ö"])
@plays
async def test_any_key_takes_the_seat_back_and_does_nothing_else(tmp_path, key):
    async with staged(tmp_path) as sitter:
        await sitter.tell(away())
        await sitter.press(key)  # The second half of a double press undoes nothing.
        await sitter.wait(1)
        assert "A bot is playing for you." in sitter.text
        await sitter.press(key)
        assert (sitter.sent[1:], sitter.screen) == ([StepAway(False)], "Table")


def test_so_does_any_line_and_any_touch(tmp_path):
    laptop, phone = StagedLaptop(tmp_path, away()), StagedPhone(away())
    phone.phone.table.stepped_away_at -= 1
    laptop.type("")
    phone.phone.handle(SlapGorilla(0.0))
    phone.phone.handle(phone.content.come_back.do)
    assert (laptop.sent, phone.sent) == ([StepAway(False)], [StepAway(False)] * 2)


@plays
async def test_with_no_host_to_hear_of_it_keys_still_work(tmp_path):
    async with staged(tmp_path) as sitter:
        await sitter.tell(replace(away(), reconnecting=True))
        await sitter.press("space")
        assert sitter.sent_of(SlapKey)


def test_stopping_asks_first_only_of_someone_whom_nobody_must_second(tmp_path):
    assert StagedLaptop(tmp_path, SCENES["turn"](0)).use("stop") == [StopGame()]
    alone = StagedLaptop(tmp_path, Evening(("Ana", "Coco", "Coco")).arrange().scene())
    assert (alone.use("stop"), alone.use("yes stop")) == ([], [StopGame()])
    assert StagedLaptop(tmp_path, SCENES["stalled"](0)).control_set.find("stop").disabled


@pytest.mark.parametrize("where", ["home", "result"])
@plays
async def test_the_standings_are_on_every_screen(tmp_path, where):
    scene = SCENES[where](0)
    laptop, phone = StagedLaptop(tmp_path / "plain", scene), StagedPhone(scene)
    laptop.state.standings.contents = phone.totals = TOTALS
    assert laptop.type("i") == [
        *("Today:", "Tom: 2 games, 1 win", "This week:", "Tom: 2 games, 1 win"),
        *("All time:", "Mei: 9 games, 7 wins, fastest slap 251 ms", "Tom: 2 games, 1 win"),
    ]
    if where == "home":
        home = Home(at_home=True)
        people = home.laptop.people
        home.laptop.registry.standings_for = lambda phone: periods(TOTALS, people, date.today())
        tablet = home.touch(home.enter(home.visit(), ChoosePlayer("Mia", then="learn")), "Back")
    shown = content_of(tablet) if where == "home" else phone.content
    assert [each.rows[1].cells for each in shown.standings][1:] == [
        ["Tom", "1", "2", "-"],
        ["Mei", "7", "9", "251 ms"],
    ]
    async with staged(tmp_path) as sitter:
        sitter.state.standings.contents = TOTALS
        await sitter.tell(scene)
        await sitter.press("i")
        assert "Tom" in sitter.text and "Mei" not in sitter.text
        await sitter.click("All time")
        assert "251 ms" in sitter.text


@plays
async def test_long_standings_scroll(tmp_path):
    async with staged(tmp_path) as sitter:
        scores = [Score(f"Player {n}", 40, 40 - n, id=f"{n:016x}") for n in range(20)]
        sitter.state.standings.contents = StandingsTotals(scores)
        await sitter.press("i")
        assert "Player 19" not in sitter.text and "Player 3" in sitter.text
        await sitter.press(*["down"] * 30, "up", "down")
        assert "Player 19" in sitter.text and "Player 3" not in sitter.text
