"""The game, for someone who holds cards or who watches."""

from msgspec.structs import replace

from engine.game import Need
from engine.view import View
from gorilla_tui.state import advice
from gorilla_tui.state.controls import Place
from gorilla_tui.state.controls.game import call
from gorilla_tui.state.controls.options import options_on
from gorilla_tui.state.effects import Mood, Pile
from gorilla_tui.state.hand import in_order
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.results import photo_finish
from gorilla_tui.state.stage import Stage
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.web.frame import (
    Bar,
    Board,
    Button,
    Finish,
    Flight,
    Frame,
    Line,
    Race,
    Seat,
    Sheet,
    line,
)
from gorilla_tui.web.pictures import face_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.table import LinkQuality

STORY = 12  # events


def frame(table: TableState, view: View, place: Place, moment: Moment) -> Frame:
    watching = view.seat is None
    return Frame(
        stage=Stage.TELEVISION if watching else Stage.TABLE,
        line=_for_a_spectator(table, moment)
        if watching
        else line(*advice.prompt(table, view, None, moment)),
        seats=[_seat(table, view, place, number, moment) for number in _in_turn_order(view)],
        board=_board(table, view, place, moment),
        hand=[
            replace(button(control, view.turns), picture=picture_id(card))
            for card, control in zip(in_order(view.hand), place.items, strict=True)
        ],
        buttons=buttons(place.bar),
    )


def _for_a_spectator(table: TableState, moment: Moment) -> Line:
    if moment.before(table.refusal.until):
        return line(table.refusal.text, Mood.BAD)
    if alert := advice.table_alert(table.scene):
        return line(alert, Mood.BAD)
    if table.wants_seat:
        return line(_("You will play in the next game."), Mood.GOOD)
    return line(options_on(table.scene.table))


def _in_turn_order(view: View) -> list[int]:
    """Our own seat comes first."""
    seats = len(view.counts)
    return [((view.seat or 0) + step) % seats for step in range(seats)]


def _seat(table: TableState, view: View, place: Place, number: int, moment: Moment) -> Seat:
    member, turn = table.seats[number], number == view.turn and view.need is not Need.SLAPS
    notes = [
        _("bot") if member.bot else words.standing(member),
        _("bot") if member.stand_in else "",
    ]
    if turn and table.scene.bot_moves_at is not None:
        notes.insert(0, f"{moment.seconds_until(table.scene.bot_moves_at)} s")
    if member.link is not LinkQuality.GOOD and member.awake:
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
        badge=badge,
        turn=turn,
        away=not member.awake,
        mine=mine,
    )


def _board(table: TableState, view: View, place: Place, moment: Moment) -> Board:
    effects, held = table.effects, advice.interruption(table)
    landing, ribbon = effects.landing(moment), effects.ribbon
    top = landing.covers if landing else view.top
    draw = button(control, view.turns) if (control := place.find("draw")) else Button("")
    return Board(
        direction=view.direction,
        draw=replace(draw, note=str(view.pile), picture="back"),
        top=Button(words.card_name(top), picture=picture_id(top)) if top else None,
        hint="" if landing else words.free_choice(view),
        ribbon=line(ribbon.text, ribbon.mood) if ribbon and moment.before(ribbon.until) else None,
        interruption=Sheet(*held, buttons(place.remedies)) if held else None,
        finish=_finish(table) if view.seat is None or moment.before(effects.race_until) else None,
        flights=[
            Flight(picture_id(f.card or "back"), _spot(f.source), _spot(f.target), f.start, f.end)
            for f in effects.flying(moment.now)
        ],
        story=[(told.number, told.text) for told in table.latest(STORY)],
    )


def _spot(place: Pile | int) -> str:
    return {Pile.DRAW: "pile", Pile.POT: "pot"}[place] if isinstance(place, Pile) else str(place)


def _finish(table: TableState) -> Finish | None:
    if (race := table.effects.race) is None or (setup := table.scene.setup) is None:
        return None
    finish = photo_finish(setup, race)
    bars = [
        Bar(
            label,
            _("no slap") if time is None else f"{time:.0f} ms",
            round(100 * real / finish.longest_ms),
            round(100 * (time or 0) / finish.longest_ms),
            lost,
            face_id(table.faces[seat]),
        )
        for label, time, real, lost, seat in finish.slappers
    ]
    return Finish(_("Photo finish"), bars, finish.notes)


def race_for(table: TableState, moment: Moment) -> Race | None:
    """A gorilla is sent before it is due, so that the phone's own Wi-Fi does not delay it."""
    coming, gorilla, view = table.scene.coming, table.gorilla, table.scene.view
    if (race := gorilla or coming) is None or view is None:
        return None
    advised = advice.race_advice(table, race.slapper, moment)
    said = line(*advised) if advised else Line(_("Slap anywhere!"), "lit")
    due = coming.at if coming and not gorilla else 0.0
    return Race(
        race.race,
        due,
        race.slapper,
        said,
        button(call(view)) if gorilla and view.may_call else None,
    )
