"""The game, for someone who holds cards or who watches."""

from msgspec.structs import replace

from engine.game import Need
from engine.rules import RACE_PENALTY
from engine.view import View
from gorilla_tui.state import advice, hints
from gorilla_tui.state.controls import Control, Place
from gorilla_tui.state.controls.game import call
from gorilla_tui.state.controls.options import options_on
from gorilla_tui.state.effects import Mood, Pile
from gorilla_tui.state.hand import in_order
from gorilla_tui.state.lessons import GORILLAS_SEAT, LESSONS, Coach
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.player import Player
from gorilla_tui.state.results import is_gentle, photo_finish
from gorilla_tui.state.stage import Stage
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import name_on_the_table, pile_clock
from gorilla_tui.text import units, words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _
from gorilla_tui.web.frame import (
    Bar,
    Board,
    Button,
    Clock,
    Finish,
    Flight,
    Frame,
    Lesson,
    Line,
    Race,
    Seat,
    Sheet,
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


def frame(player: Player, view: View, place: Place, moment: Moment) -> Frame:
    table, watching, coach = player.table, view.seat is None, player.coach
    target, gentle = hints.pointed_at(player, view, moment), is_gentle(table)

    def shown(control: Control, turns: int | None = None) -> Button:
        """Outside a lesson a young child's calls are made for them, and a lapse is pointed out."""
        lit = {"call": False, "catch": bool(view.lapsed)} if gentle and not coach else {}
        each = replace(button(control, turns), pointed=control.id == target)
        return replace(each, lit=lit.get(control.id, each.lit))

    said = advice.prompt(table, view, None, moment)
    if gentle and said.mood is Mood.BAD:  # Red feels like being told off.
        said = said._replace(mood=Mood.ODD)
    lesson = _lesson(coach, target) if coach else None
    draw = shown(control, view.turns) if (control := place.find("draw")) else Button("")
    seats = [_seat(table, view, place, number, moment) for number in _in_turn_order(view)]
    if gentle or coach:
        seats = [replace(seat, mark=_mark(seat.number, view, target)) for seat in seats]
    return Frame(
        stage=Stage.TELEVISION if watching else Stage.TABLE,
        line=_for_a_spectator(table, moment)
        if watching
        else line(*said)
        if said.mood or not coach
        else None,
        seats=seats,
        board=_board(table, view, place, draw, moment),
        hand=[
            replace(shown(control, view.turns), picture=picture_id(card))
            for card, control in zip(in_order(view.hand), place.items, strict=True)
        ],
        buttons=[*map(shown, place.bar)],
        lesson=lesson,
        prize="trophy" if coach and coach.finished else "",
        say=lesson.text if lesson and player.is_young else hints.spoken_prompt(player, view),
    )


def _mark(seat: int, view: View, target: str | None) -> str:
    """The picture of the button that goes with what that seat has done, or is about to do."""
    if seat in view.called or seat in view.lapsed:
        return icon_id("call" if seat in view.called else "catch")
    return icon_id("watch") if target == "slap" and seat == GORILLAS_SEAT else ""


def _lesson(coach: Coach, target: str | None) -> Lesson:
    picture = icon_id("star" if coach.passed else "watch" if target == "slap" else "learn")
    done = coach.number + coach.passed
    return Lesson(coach.words(_BY_TOUCH), done, len(LESSONS), coach.passed, picture)


def _for_a_spectator(table: TableState, moment: Moment) -> Line:
    if moment.before(table.refusal.until):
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


def _seat(table: TableState, view: View, place: Place, number: int, moment: Moment) -> Seat:
    member, turn = table.seats[number], number == view.turn and view.need is not Need.SLAPS
    notes = [
        _("bot") if member.bot else words.standing(member),
        _("bot") if member.has_stand_in else "",
    ]
    due = table.scene.bot_moves_at if turn else None
    notes.insert(0, countdown := "" if due is None else units.seconds(moment.seconds_until(due)))
    if member.device.link is not LinkQuality.GOOD and member.awake:
        notes.append(_("weak Wi-Fi"))
    badge = line("Gorilla!", Mood.GOOD) if number in view.called else None
    if (effect := table.effects.badges.get(member.name)) and moment.before(effect.until):
        badge = line(effect.text.strip("▌× "), effect.mood)
    catch = place.find("catch") if number in view.lapsed else None
    plate = Button(
        member.name,
        do=button(catch).do if catch else None,
        note=" · ".join(filter(None, notes)),
        picture=face_id(table.faces[number]),
    )
    mine, count = number == view.seat, view.counts[number]
    return Seat(
        number=number,
        button=plate,
        count=count,
        countdown=countdown,
        badge=badge,
        turn=turn,
        away=not member.awake,
        mine=mine,
    )


def _board(table: TableState, view: View, place: Place, draw: Button, moment: Moment) -> Board:
    effects, held, story = table.effects, advice.interruption(table), table.latest(STORY)
    landing, ribbon = effects.landing(moment), effects.ribbon
    top = landing.covers if landing else view.top
    name, clock = name_on_the_table(table.scene), pile_clock(table.scene, view)
    return Board(
        direction=view.direction,
        game=words.labelled(name, clock.text) if clock else name,
        clock=Clock(round(100 * clock.left), clock.urgent) if clock else None,
        draw=replace(draw, note=str(0 if clock and view.reshuffled else view.pile), picture="back"),
        top=Button(card_name(top), picture=picture_id(top)) if top else None,
        hint="" if landing else words.free_choice(view),
        ribbon=line(ribbon.text, ribbon.mood) if ribbon and moment.before(ribbon.until) else None,
        interruption=Sheet(*held, buttons(place.remedies)) if held else None,
        finish=_finish(table) if view.seat is None or moment.before(effects.race_until) else None,
        flights=[
            Flight(picture_id(f.card or "back"), _spot(f.source), _spot(f.target), f.start, f.end)
            for f in effects.flying(moment.now)
        ],
        story=[(told.number, words.own_draw(told.event, view.seat) or told.text) for told in story],
        alerts=[
            _("{name} has one card left.").format(name=member.name)
            for seat, member in enumerate(table.seats)
            if view.counts[seat] == 1 and seat != view.seat
        ],
    )


def _spot(place: Pile | int) -> str:
    return {Pile.DRAW: "pile", Pile.POT: "pot"}[place] if isinstance(place, Pile) else str(place)


def _finish(table: TableState) -> Finish | None:
    if (race := table.effects.race) is None or (setup := table.scene.setup) is None:
        return None
    finish, gentle = photo_finish(setup, race), is_gentle(table)

    def said(time: float | None, lost: bool, won: bool) -> str:
        if gentle:
            return f"+{RACE_PENALTY}" if lost else "★" if won else ""
        return _("no slap") if time is None else units.milliseconds(time)

    bars = [
        Bar(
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
    return Finish(_("Photo finish"), bars, finish.notes)


def race_for(table: TableState, moment: Moment) -> Race | None:
    """A gorilla is sent before it is due, so that the phone's own Wi-Fi does not delay it."""
    coming, gorilla, view = table.scene.scheduled_reveal, table.gorilla, table.scene.view
    if (race := gorilla or coming) is None or view is None:
        return None
    advised = advice.race_advice(table, race, moment)
    slap = _("Twins! Slap first!") if race.twins else _("Slap anywhere!")
    said = line(*advised) if advised else Line(slap, "lit")
    due = coming.at if coming and not gorilla else 0.0
    return Race(
        race.race,
        due,
        race.slapper,
        said,
        button(call(view)) if gorilla and view.may_call else None,
    )
