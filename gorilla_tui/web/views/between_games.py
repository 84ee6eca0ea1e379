"""The lobby, the result and the standings."""

from datetime import date

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from engine.view import View
from gorilla_tui.art import on_its_bus
from gorilla_tui.state.advice import between_games, company, table_alert
from gorilla_tui.state.controls import Place
from gorilla_tui.state.controls.options import options_on
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.results import is_gentle, progress, scoreboard, victory, wins_heading
from gorilla_tui.state.stage import Stage
from gorilla_tui.state.standings import grid, nobody_yet, periods
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.standings import Totals
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.web.frame import Frame, Period, Row, Seat, line
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.faces import face_of
from net.model.table import Table


def lobby(table: TableState, at: Table, place: Place, moment: Moment) -> Frame:
    seats = [
        Seat(
            number=number,
            button=replace(button(seat), picture=picture_id(on_its_bus(seat.faces[0]))),
            away=not member.awake,
            mine=member is table.me,
        )
        for number, (member, seat) in enumerate(zip(at.seats, place.items, strict=True))
    ]
    return replace(_frame(Stage.LOBBY, table, at, place, moment), title=place.title, seats=seats)


def result(table: TableState, at: Table, view: View, place: Place, moment: Moment) -> Frame:
    won, columns = victory(table, view), 2 if is_gentle(table) else 4
    faces = {member.name: face_id(face_of(member)) for member in at.seats + table.seats}
    rows = [Row([_("Player"), wins_heading(at), _("Races\nlost"), _("Fastest\nslap")][:columns])]
    for score, here in scoreboard(at, won.winner, MAX_SEATS):
        cells = [score.name, progress(at, score, 5, gap=""), str(score.races_lost)]
        mood = "good" if score.name == won.winner else "" if here else "faint"
        rows.append(Row([*cells, words.fastest(score)][:columns], mood, faces.get(score.name, "")))
    frame = _frame(Stage.RESULT, table, at, place, moment)
    again = [
        replace(each, picture=icon_id("again")) if each.picture == icon_id("deal") else each
        for each in frame.buttons
    ]
    return replace(
        frame,
        title=won.text,
        scores=rows,
        picture=picture_id(on_its_bus(won.face)),
        prize=icon_id("heart") if won.praise else "trophy",
        champion=won.champion,
        praise=won.praise,
        winner=faces.get(won.winner, "") if won.praise else "",
        say=f"{won.text} {won.praise}".strip() if is_gentle(table) else "",
        buttons=again,
    )


def standings(totals: Totals, gentle: bool) -> list[Period]:
    shown = []
    for period in periods(totals, date.today()):
        headings, *cells = grid(period, gentle)
        rows = [
            Row(row, "good" if period.is_led_by(score) else "")
            for row, score in zip(cells, period.scores, strict=True)
        ]
        shown.append(Period(period.title, [Row(headings), *rows], "" if rows else nobody_yet()))
    return shown


def _frame(stage: Stage, table: TableState, at: Table, place: Place, moment: Moment) -> Frame:
    text, mood = between_games(table, moment)
    return Frame(
        stage=stage,
        line=line(text if mood else table_alert(table.scene) or text, mood),
        summary=" · ".join(filter(None, (options_on(table.scene), company(table)))),
        options=buttons(place.choices),
        buttons=buttons(filter(None, (place.first, *place.bar))),
    )
