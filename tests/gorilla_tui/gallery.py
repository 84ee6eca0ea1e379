"""How to reach each screen. The snapshot tests and the screenshots both go through these."""

import inspect
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from msgspec.structs import replace

from engine.bots import Level
from engine.game import Rules
from engine.moves import Call
from engine.replay import Step
from gorilla_tui.state.phones import Claim, PhoneAtTable, PhonesStatus
from gorilla_tui.storage.people import new_secret
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.replay import Replay
from gorilla_tui.text.language import _
from net.api.scene import (
    IDLE,
    Changed,
    PlayersElsewhere,
    Problem,
    ProblemKind,
    ReactionSeen,
    Scene,
    Waiting,
    WayOut,
)
from net.model.actions import Reaction
from net.model.changes import TableChange
from net.model.identity import id_for_name
from net.model.member import HeadStart, LinkQuality, Presence
from net.model.names import clean
from net.model.summary import TableSummary
from net.model.table import Match, Phase, Request, Score
from tests.changing import member_with, table_with
from tests.gorilla_tui.scenes import NAMES, Evening, big_hand, bots_game, game_alone, member

GALLERY = {}
INVITATION = PhonesStatus(
    "http://192.168.1.20:47480",
    (
        PhoneAtTable("Ben", False, False),
        PhoneAtTable("Zoé", True, False),
        PhoneAtTable("TV", False, True),
    ),
)


def shot(reach):
    GALLERY[reach.__name__] = reach
    return reach


async def go_home(sitter):
    await sitter.tell(Scene())
    await sitter.invited(PhonesStatus())
    await sitter.press("escape", "escape", "escape")
    sitter.app.clear_notifications()
    await sitter.wait(60)


async def tour(sitter, names=None):
    """Each screen in turn; with `names`, each that shows names."""
    state, player = sitter.state, sitter.state.player.person
    for name, reach in GALLERY.items():
        if names is None:
            await reach(sitter)
        elif "names" in inspect.signature(reach).parameters:
            await reach(sitter, names)
        else:
            continue
        yield name
        state.people.change(player.id, level=player.level, beaten=(), losing_streak=None)
        state.player.become(player)
        for person in state.people.stored.people:
            if person.id != player.id:
                state.people.forget(person.id)
        await go_home(sitter)


def claim_to_be(name):
    return Claim("c" * 16, "d" * 16, clean(name), level=3)


def add_people(state, names):
    """Add each person whom the laptop does not know yet, at a level of their own."""
    for level, name in enumerate(map(clean, names), 1):
        if not state.people.stored.named(name):
            state.people.add(Person(name=name, level=level, secret=new_secret()))


def add_standings(state, names):
    """Give each name a row in the standings. The names that the laptop knows are its people."""
    scores = [
        Score(name, 30 + n, 14 - 2 * n, 0, 251 + 37 * n, id_for_name(name))
        for n, name in enumerate(names)
    ]
    state.standings.change(lambda totals: replace(totals, all_time=scores))


def listing(number, name, host, phase, seats):
    where = {"address": "192.168.1.20", "port": 40123}
    id = f"{number:016x}"
    return TableSummary(id=id, origin=id, name=name, host=host, phase=phase, seats=seats, **where)


def with_member(table, seat, **changes):
    seats = list(table.seats)
    seats[seat] = member_with(seats[seat], **changes)
    return replace(table, seats=tuple(seats))


@shot
async def home(sitter):
    tables = (
        listing(1, None, "Ben", Phase.LOBBY, 2),
        listing(2, "Office", "Mei", Phase.PLAYING, 6),
    )
    await sitter.tell(Scene(listings=tables))


@shot
async def warning(sitter):
    await sitter.tell(Scene(), Problem(ProblemKind.NO_DISCOVERY, "Address already in use"))


@shot
async def name(sitter):
    await sitter.choose("More", "Settings", "Name")


@shot
async def alphabet(sitter):
    await name(sitter)
    await sitter.press("down", "right", "down")


@shot
async def family_at_home(sitter, names=NAMES[:4]):
    add_people(sitter.state, names)
    await home(sitter)


@shot
async def who_is_playing(sitter, names=NAMES[:3]):
    add_people(sitter.state, names)
    await sitter.press("p")


@shot
async def many_people(sitter, names=NAMES):
    await who_is_playing(sitter, (*names, "Émile", "bob", "Sam", "Tom", "Lou"))


@shot
async def forget(sitter, names=NAMES[:3]):
    await who_is_playing(sitter, names)
    await sitter.press("right", "x")


@shot
async def not_forgotten(sitter):
    await who_is_playing(sitter)
    text = _("{name} still holds cards at a table. Finish or stop that game first.")
    sitter.state.table.refuse(text.format(name="Grandma"), sitter.state.clock())
    await sitter.wait(0)


@shot
async def age(sitter):
    sitter.state.become_by_name("Léo")
    await sitter.wait(0)


@shot
async def address(sitter):
    await sitter.choose("More", "Type an address")
    await sitter.press(*"192.168.1", "enter")


@shot
async def settings(sitter):
    await sitter.choose("More", "Settings")


@shot
async def rules(sitter):
    await sitter.press("h")


@shot
async def practice(sitter):
    await sitter.press("l")


@shot
async def lesson_on_slapping_early(sitter):
    await sitter.press("l", *"k" * 8, "space")


@shot
async def lesson_on_catching(sitter):
    await sitter.press("l", *"k" * 9)


@shot
async def lesson_on_calling(sitter):
    await sitter.press("l", *"k" * 10)


@shot
async def joining(sitter):
    await sitter.tell(Scene(joining=True))


@shot
async def lobby(sitter, names=NAMES):
    await Evening(names[:5]).show(sitter)


@shot
async def more(sitter):
    await sitter.press("m")


@shot
async def small_lobby(sitter, names=NAMES):
    game = Evening(names[1:3])
    game.table = table_with(game.table, match=Match(3), turn_timer=20, locked=True)
    await game.show(sitter)


@shot
async def seat(sitter, names=NAMES):
    await lobby(sitter, names)
    await sitter.press("3")


@shot
async def options(sitter):
    await small_lobby(sitter)
    await sitter.press("o")


@shot
async def childs_menu(sitter):
    await Evening(viewer=2).arrange().show(sitter)
    await sitter.press("m")


@shot
async def countdown(sitter, names=NAMES):
    await Evening(names).show(sitter, deal_at=sitter.state.clock() + 3)


@shot
async def table(sitter, names=NAMES):
    game = Evening(names[:4]).arrange(
        "blue crocodile", 3, seat1="blue lion", seat3="red crocodile,red lion,green zebra"
    )
    await game.move(Call(1)).play("red crocodile").show(sitter, wait=3)


@shot
async def stuck(sitter):
    game = Evening(NAMES[:3]).arrange("blue zebra", 2, seat0="red tiger,green lion,yellow hippo")
    game.game = replace(game.game, turn=0)
    await game.show(sitter, bot_moves_at=sitter.state.clock() + 20)


@shot
async def skip(sitter, names=NAMES):
    game = Evening(names[:5]).arrange()
    await game.play("red monkey").show(sitter, wait=0.5)
    await sitter.tell(game.scene(), ReactionSeen(names[4], Reaction.HAHA))


@shot
async def seven_seats(sitter, names=NAMES):
    game = Evening(names).arrange(
        "green hippo", 6, seat0=big_hand(25), seat2="joker", seat6="green giraffe,red lion,joker"
    )
    game.table = with_member(game.table, 4, presence=Presence.DROPPED, stand_in=True)
    await game.move(Call(2)).play("green giraffe").show(sitter, wait=3)


@shot
async def gorilla(sitter, names=NAMES):
    game = Evening(names[:5]).arrange(turn=1, seat1="red gorilla,blue lion")
    return await game.play("red gorilla").show(sitter)


@shot
async def slapped(sitter):
    game = await gorilla(sitter)
    await game.show(sitter, gorilla=replace(game.scene().gorilla, slapped=True))


@shot
async def doctor(sitter):
    diagnosis = SimpleNamespace(advice="This laptop is not on a network. Turn the Wi-Fi on.")
    with patch("gorilla_tui.doctor.diagnosis.diagnose", return_value=diagnosis):
        await sitter.press("t")
        await sitter.see("Turn the Wi-Fi on.")


@shot
async def photo_finish(sitter, names=NAMES):
    game = await gorilla(sitter, names)
    await game.race((312.0, None, 248.0, 604.0, 431.0), (4, 0, 3, 2)).show(sitter, wait=1)


@shot
async def missed_slaps(sitter, names=NAMES):
    game = Evening(names).arrange(turn=1, seat1="red gorilla,blue lion").play("red gorilla")
    await game.race((312.0, None, 248.0, 604.0, None, 1388.0, None), (0, 3, 2, 5)).show(
        sitter, wait=1
    )


@shot
async def childs_photo_finish(sitter, names=NAMES):
    game = Evening(names[:4], 2).arrange(turn=1, seat1="red gorilla,blue lion").play("red gorilla")
    await game.race((604.0, None, 248.0, 431.0), (3, 0, 2)).show(sitter, wait=1)


@shot
async def quick(sitter, names=NAMES):
    game = Evening(names[:4], rules=Rules.QUICK).arrange(turn=1)
    game.game = replace(game.game, pile=game.game.pile[:5])
    await game.show(sitter)


@shot
async def twins_race(sitter, names=NAMES):
    game = Evening(names[:5], rules=Rules.TWINS).arrange("blue tiger", 1, seat1="red tiger,joker")
    return await game.play("red tiger").show(sitter)


@shot
async def twins(sitter, names=NAMES):
    game = Evening(names[:5], rules=Rules.TWINS).arrange("blue tiger").play("red tiger")
    await game.twins((None, 312.0, 248.0, 604.0, None), (1, 3, 2)).show(sitter, wait=1)


@shot
async def twins_lobby(sitter, names=NAMES):
    await Evening(names[:6], rules=Rules.TWINS).show(sitter)


@shot
async def kept_waiting(sitter, names=NAMES):
    await Evening(names[:4]).arrange(turn=1).show(sitter, waited=IDLE)


@shot
async def stepped_away(sitter):
    game = Evening().arrange(turn=1)
    game.table = with_member(with_member(game.table, 0, stepped_away=True), 1, stepped_away=True)
    await game.show(sitter)


@shot
async def asked_to_stop(sitter, names=NAMES):
    game = Evening(names[:4]).arrange()
    await game.show(sitter, table=replace(game.table, requests=(Request(game.table.seats[1].id),)))


@shot
async def standings(sitter, names=NAMES):
    add_standings(sitter.state, names)
    await sitter.press("i")


@shot
async def edit_standings(sitter, names=NAMES):
    await standings(sitter, names)
    await sitter.press("x")


@shot
async def pause(sitter, names=NAMES):
    game = Evening(names).arrange()
    game.table = replace(game.table, paused_by=game.table.seats[1].id)
    await game.show(sitter)


@shot
async def waiting(sitter, names=NAMES):
    game = Evening(names[:4]).arrange(turn=1)
    game.table = with_member(game.table, 1, presence=Presence.DROPPED)
    game.table = with_member(game.table, 2, presence=Presence.QUIT)
    await game.show(sitter, waiting=Waiting(names[1:3], WayOut.GO_ON))


@shot
async def asleep(sitter, names=NAMES):
    game = Evening(names[:3]).arrange(turn=1)
    game.table = with_member(game.table, 1, presence=Presence.DROPPED)
    await game.show(sitter, waiting=Waiting(names[1:2], WayOut.NEW_DEAL), asleep=names[1:2])


@shot
async def left_behind(sitter, names=NAMES):
    others = PlayersElsewhere(names[1:3], Phase.PLAYING, our_seat=True)
    game = Evening(names[:4]).arrange(turn=1)
    await game.show(sitter, waiting=Waiting(names[1:3], WayOut.GO_ON), elsewhere=others)


@shot
async def apart(sitter, names=NAMES):
    others = PlayersElsewhere(names[4:5], Phase.PLAYING, our_seat=False)
    await Evening(names[:3]).arrange().show(sitter, elsewhere=others)


@shot
async def who_did(sitter, names=NAMES):
    game = Evening(names[:5])
    scene = game.scene(deal_at=sitter.state.clock() + 3)
    await sitter.tell(scene, Changed(TableChange.HEAD_START, names[1:2], names[2], 500))


@shot
async def bot_wins(sitter, names=NAMES):
    game = Evening(names[:3]).arrange(turn=1, seat1="red tiger").play("red tiger")
    game.table = replace(
        game.table, scores=(*game.table.scores, Score("Kiwi", 1, 1, id=id_for_name("Kiwi")))
    )
    await game.show(sitter, wait=2, bot_won="Kiwi")
    await sitter.wait(5)


@shot
async def bad_link(sitter, names=NAMES):
    game = Evening(names[:6]).arrange(turn=2)
    game.table = with_member(game.table, 1, link=LinkQuality.UNFAIR)
    await game.show(sitter)


@shot
async def menu(sitter, names=NAMES):
    await table(sitter, names)
    await sitter.press("m")


@shot
async def people(sitter, names=NAMES):
    await seven_seats(sitter, names)
    await sitter.press("m", "x")


@shot
async def leaving(sitter):
    await table(sitter)
    await sitter.press("q")


@shot
async def win(sitter, names=NAMES):
    await Evening(names[:4]).played_out().show(sitter, wait=2)
    await sitter.wait(1.5)


@shot
async def gentle_loss(sitter, names=NAMES):
    game = Evening(names, viewer=2).played_out()
    game.table = with_member(game.table, 2, child=True)
    await game.show(sitter, wait=2)
    await sitter.wait(1.5)


@shot
async def match(sitter, names=NAMES, winners=(1, 0, 2, 0)):
    game = Evening(names[:4]).played_out()
    ids = tuple(game.table.seats[seat].score_id for seat in winners)
    game.table = table_with(game.table, match=Match(3, ids))
    game.table = with_member(game.table, 2, head_start=HeadStart(ms=660, adjusts_itself=True))
    await game.show(sitter, wait=2)
    await sitter.wait(5)


@shot
async def newcomer(sitter, names=NAMES):
    game = Evening(names[:4]).arrange(seat0="red tiger").play("red tiger")
    game.table = replace(game.table, seats=(*game.table.seats, member(4, names[4])))
    await game.show(sitter, wait=2)
    await sitter.wait(5)


@shot
async def champion(sitter, names=NAMES):
    await match(sitter, names, winners=(1, 0, 2, 0, 1, 0))


@shot
async def levels(sitter):
    await sitter.press("s")


@shot
async def bus_at_home(sitter, beaten=(1, 2, 3)):
    sitter.state.player.change(beaten=beaten, level=len(beaten) + 1)
    await sitter.wait(0)


@shot
async def road(sitter):
    await bus_at_home(sitter, (1, 2, 3, 4, 5, 6, 7))
    await sitter.press("s")


@shot
async def boarding(sitter, level=3):
    """The rival is halfway from its stop to its window."""
    await bus_at_home(sitter, tuple(range(1, level + 1)))
    await game_alone(level, sitter.state.player.face).show(sitter, wait=2.8, solo=True)


@shot
async def next_stop(sitter):
    await boarding(sitter)
    await sitter.wait(10)


@shot
async def party(sitter):
    await boarding(sitter, level=8)


@shot
async def stop_before(sitter):
    for number in range(2):
        game = game_alone(4, sitter.state.player.face, winner=2, number=number)
        await game.show(sitter, wait=10, solo=True)


@shot
async def recap(sitter, names=NAMES):
    await photo_finish(sitter, names)
    await sitter.press("e")


@shot
async def phones(sitter):
    await lobby(sitter)
    await sitter.press("a")
    await sitter.invited(INVITATION)


@shot
async def claim(sitter, names=NAMES[:4]):
    await lobby(sitter, names)
    await sitter.press("a")
    await sitter.invited(INVITATION._replace(claim=claim_to_be(names[0])))


@shot
async def claim_at_home(sitter, names=NAMES[1:]):
    await sitter.invited(INVITATION._replace(claim=claim_to_be(names[0])))


@shot
async def claim_in_a_game(sitter, names=NAMES):
    await table(sitter, names)
    await sitter.invited(INVITATION._replace(claim=claim_to_be(names[2])))


@shot
async def phone_trouble(sitter):
    await phones(sitter)
    with patch("gorilla_tui.tui.screens.add_phone.sys", SimpleNamespace(platform="win32")):
        await sitter.press("t")


@shot
async def spectator(sitter, names=NAMES):
    game = Evening(names, viewer=None).arrange(
        turn=1, seat1="red gorilla,blue lion,joker", seat3="blue parrot,red lion"
    )
    await game.play("red gorilla").show(sitter)
    game.race((312.0, None, 248.0, 604.0, 431.0, 377.0, 290.0), (4, 0, 6, 5, 3, 2))
    await game.play("blue parrot").show(sitter, wait=3)


@shot
async def replays(sitter, names=NAMES[:3], honest=True, then=()):
    steps = tuple(Step(*step) for step in bots_game(len(names), Level.NORMAL))
    saved = Replay(setup=Evening(names).setup, saved_at=0, steps=steps, honest=honest)
    with (
        patch.object(sitter.state.saves, "finished", return_value=[Path("a.gorilla")]),
        patch("gorilla_tui.tui.screens.replays.load", return_value=saved),
        patch("gorilla_tui.text.units.date", return_value="14/03 16:05"),
    ):
        await sitter.choose("More", "Replays")
        await sitter.press(*then)


@shot
async def replay(sitter):
    await replays(sitter, then=("enter", "right", "right"))


@shot
async def replay_race(sitter, names=NAMES):
    await replays(sitter, names, honest=False, then=("enter", "down"))


@shot
async def during_a_match(sitter, names=NAMES):
    game = Evening(names[:6]).arrange(turn=4, seat0=big_hand(14), seat1="joker")
    ids = tuple(game.table.seats[seat].score_id for seat in (1, 0, 4, 4))
    game.table = table_with(game.table, match=Match(3, ids))
    await game.show(sitter)
