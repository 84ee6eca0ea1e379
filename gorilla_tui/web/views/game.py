"""The game, for someone who holds cards or who watches."""

from msgspec.structs import replace

from engine.game import Need
from engine.rules import RACE_PENALTY
from engine.view import View
from gorilla_tui.state import advice, hints
from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.game import call
from gorilla_tui.state.controls.options import options_on
from gorilla_tui.state.effects import Mood, Pile
from gorilla_tui.state.hand import in_order
from gorilla_tui.state.lessons import GORILLAS_SEAT, LESSONS, PracticeRound
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.results import photo_finish, viewer_is_child
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import name_on_the_table, pile_clock
from gorilla_tui.text import units, words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _
from gorilla_tui.web.page_content import (
    PageBoard,
    PageButton,
    PageContent,
    PageFlight,
    PageLesson,
    PageLine,
    PagePhotoFinish,
    PagePileClock,
    PageRace,
    PageSeat,
    PageSheet,
    PageSlapBar,
    line,
)
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.member import LinkQuality

STORY = 12  # events
_BY_TOUCH = {
    "card": N_("Touch it!"),
    "draw": N_("Touch the pile."),
    "slap": N_("Then touch it, fast!"),
    "catch": N_("Touch the net."),
    "call": N_("Touch the shouting gorilla."),
}


def content(
    player: Player, view: View, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    table, watching, practice_round = player.table, view.seat is None, player.practice_round
    target, for_child = hints.pointed_at(player, view, render_time), viewer_is_child(table)

    def shown(control: Control, turns: int | None = None) -> PageButton:
        """Outside a lesson a young child's calls are made for them, and a lapse is pointed out."""
        lit = (
            {"call": False, "catch": bool(view.lapsed)} if for_child and not practice_round else {}
        )
        each = replace(button(control, turns), pointed=control.id == target)
        return replace(each, lit=lit.get(control.id, each.lit))

    said = advice.prompt(table, view, None, render_time)
    if for_child and said.mood is Mood.BAD:  # Red feels like being told off.
        said = said._replace(mood=Mood.ODD)
    lesson = _lesson(practice_round, target) if practice_round else None
    draw = shown(control, view.turns) if (control := control_set.find("draw")) else PageButton("")
    seats = [
        _seat(table, view, control_set, number, render_time) for number in _in_turn_order(view)
    ]
    if for_child or practice_round:
        seats = [replace(seat, mark=_mark(seat.number, view, target)) for seat in seats]
    return PageContent(
        screen_kind=ScreenKind.TELEVISION if watching else ScreenKind.TABLE,
        line=_for_a_spectator(table, render_time)
        if watching
        else line(*said)
        if said.mood or not practice_round
        else None,
        seats=seats,
        board=_board(table, view, control_set, draw, render_time),
        hand=[
            replace(shown(control, view.turns), picture=picture_id(card))
            for card, control in zip(in_order(view.hand), control_set.items, strict=True)
        ],
        buttons=[*map(shown, control_set.bar)],
        lesson=lesson,
        prize="trophy" if practice_round and practice_round.finished else "",
        say=lesson.text if lesson and player.is_young else hints.spoken_prompt(player, view),
    )


def _mark(seat: int, view: View, target: str | None) -> str:
    """The picture of the button that goes with what that seat has done, or is about to do."""
    if seat in view.called or seat in view.lapsed:
        return icon_id("call" if seat in view.called else "catch")
    return icon_id("watch") if target == "slap" and seat == GORILLAS_SEAT else ""


def _lesson(practice_round: PracticeRound, target: str | None) -> PageLesson:
    picture = icon_id("star" if practice_round.passed else "watch" if target == "slap" else "learn")
    done = practice_round.number + practice_round.passed
    return PageLesson(
        practice_round.words(_BY_TOUCH), done, len(LESSONS), practice_round.passed, picture
    )


def _for_a_spectator(table: TableState, render_time: RenderTime) -> PageLine:
    if render_time.before(table.refusal.until):
        return line(table.refusal.text, Mood.BAD)
    if alert := advice.table_alert(table.scene):
        return line(alert, Mood.BAD)
    if table.wants_seat:
        return line(_("You will play in the next game."), Mood.GOOD)
    return line(options_on(table.scene))


def _in_turn_order(view: View) -> list[int]:
    """Our own seat comes first."""
    seats = len(view.counts)
    return [((view.seat or 0) + step) % seats for step in range(seats)]


def _seat(
    table: TableState, view: View, control_set: ControlSet, number: int, render_time: RenderTime
) -> PageSeat:
    member, turn = table.seats[number], number == view.turn and view.need is not Need.SLAPS
    notes = [
        _("bot") if member.bot else words.seat_status(member),
        _("bot") if member.has_stand_in else "",
    ]
    due = table.scene.bot_moves_at if turn else None
    notes.insert(
        0, countdown := "" if due is None else units.seconds(render_time.seconds_until(due))
    )
    if member.device.link is not LinkQuality.GOOD and member.awake:
        notes.append(_("weak Wi-Fi"))
    badge = line("Gorilla!", Mood.GOOD) if number in view.called else None
    if (effect := table.effects.badges.get(member.name)) and render_time.before(effect.until):
        badge = line(effect.text.strip("▌× "), effect.mood)
    catch = control_set.find("catch") if number in view.lapsed else None
    plate = PageButton(
        member.name,
        do=button(catch).do if catch else None,
        note=" · ".join(filter(None, notes)),
        picture=face_id(table.faces[number]),
    )
    mine, count = number == view.seat, view.counts[number]
    return PageSeat(
        number=number,
        button=plate,
        count=count,
        countdown=countdown,
        badge=badge,
        turn=turn,
        away=not member.awake,
        mine=mine,
    )


def _board(
    table: TableState,
    view: View,
    control_set: ControlSet,
    draw: PageButton,
    render_time: RenderTime,
) -> PageBoard:
    effects, held, story = table.effects, advice.interruption(table), table.latest(STORY)
    landing, ribbon = effects.landing(render_time), effects.ribbon
    top = landing.covers if landing else view.top
    name, clock = name_on_the_table(table.scene), pile_clock(table.scene, view)
    return PageBoard(
        direction=view.direction,
        game=words.labelled(name, clock.text) if clock else name,
        clock=PagePileClock(round(100 * clock.left), clock.urgent) if clock else None,
        draw=replace(draw, note=str(0 if clock and view.reshuffled else view.pile), picture="back"),
        top=PageButton(card_name(top), picture=picture_id(top)) if top else None,
        hint="" if landing else words.free_choice(view),
        ribbon=line(ribbon.text, ribbon.mood)
        if ribbon and render_time.before(ribbon.until)
        else None,
        interruption=PageSheet(*held, buttons(control_set.interruption_controls)) if held else None,
        finish=_finish(table)
        if view.seat is None or render_time.before(effects.race_until)
        else None,
        flights=[
            PageFlight(
                picture_id(f.card or "back"), _spot(f.source), _spot(f.target), f.start, f.end
            )
            for f in effects.flying(render_time.now)
        ],
        story=[
            (event_line.number, words.own_draw(event_line.event, view.seat) or event_line.text)
            for event_line in story
        ],
        alerts=[
            _("{name} has one card left.").format(name=member.name)
            for seat, member in enumerate(table.seats)
            if view.counts[seat] == 1 and seat != view.seat
        ],
    )


def _spot(end: Pile | int) -> str:
    return {Pile.DRAW: "pile", Pile.POT: "pot"}[end] if isinstance(end, Pile) else str(end)


def _finish(table: TableState) -> PagePhotoFinish | None:
    if (race := table.effects.race) is None or (setup := table.scene.setup) is None:
        return None
    finish, for_child = photo_finish(setup, race), viewer_is_child(table)

    def said(time: float | None, lost: bool, won: bool) -> str:
        if for_child:
            return f"+{RACE_PENALTY}" if lost else "★" if won else ""
        return _("no slap") if time is None else units.milliseconds(time)

    bars = [
        PageSlapBar(
            label,
            said(time, lost, won),
            round(100 * real / finish.longest_ms),
            round(100 * (time or 0) / finish.longest_ms),
            lost,
            face_id(table.faces[seat]),
            won,
        )
        for label, time, real, lost, seat, won in finish.slappers
    ]
    return PagePhotoFinish(_("Photo finish"), bars, finish.notes)


def race_for(table: TableState, render_time: RenderTime) -> PageRace | None:
    """A gorilla is sent before it is due, so that the phone's own Wi-Fi does not delay it."""
    coming, gorilla, view = table.scene.scheduled_reveal, table.gorilla, table.scene.view
    if (race := gorilla or coming) is None or view is None:
        return None
    advised = advice.race_advice(table, race, render_time)
    slap = _("Twins! Slap first!") if race.twins else _("Slap anywhere!")
    said = line(*advised) if advised else PageLine(slap, "lit")
    due = coming.at if coming and not gorilla else 0.0
    return PageRace(
        race.race,
        due,
        race.slapper,
        said,
        button(call(view)) if gorilla and view.may_call else None,
    )
