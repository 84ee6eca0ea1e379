"""Builds the page content for the lobby, the result screen and the standings."""

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from engine.view import View
from gorilla_tui.art import card_for_face
from gorilla_tui.state.advice import between_games, newcomers_and_spectators, table_alert
from gorilla_tui.state.awards import awards
from gorilla_tui.state.controls import ControlSet
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.results import (
    faces_by_name,
    progress,
    scoreboard,
    victory,
    viewer_is_child,
    whole_story,
    wins_heading,
)
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.state.standings import StandingsPeriod, grid, nobody_yet
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.web.page_content import (
    PageAward,
    PageContent,
    PagePeriod,
    PagePodiumStep,
    PageScoreRow,
    PageSeat,
    line,
)
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.table import Table


def lobby(
    state: TableState, table: Table, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    seats = [
        PageSeat(
            number=number,
            button=replace(button(seat), picture=picture_id(card_for_face(seat.faces[0]))),
            turn=number == table.opener,
            away=not member.awake,
            mine=member is state.me,
        )
        for number, (member, seat) in enumerate(zip(table.seats, control_set.items, strict=True))
    ]
    content = _shared_content(ScreenKind.LOBBY, state, control_set, render_time)
    return replace(content, title=control_set.title, seats=seats, who_starts=control_set.text)


def result(
    state: TableState, table: Table, view: View, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    won, columns = victory(state, view), 2 if viewer_is_child(state) else 4
    faces = {name: face_id(face) for name, face in faces_by_name(state, table).items()}
    headings = [_("Player"), wins_heading(table), _("Races\nlost"), _("Fastest\nslap")]
    rows = [PageScoreRow(headings[:columns])]
    for score, here in scoreboard(table, won.winner, MAX_SEATS):
        cells = [score.name, progress(table, score, 5, gap=""), str(score.races_lost)]
        mood = "good" if score.name == won.winner else "" if here else "faint"
        face = faces.get(score.name, "")
        rows.append(PageScoreRow([*cells, words.fastest(score)][:columns], mood, face))
    content = _shared_content(ScreenKind.RESULT, state, control_set, render_time)
    with_again_icon = [
        replace(each, picture=icon_id("again")) if each.picture == icon_id("deal") else each
        for each in content.buttons
    ]
    return replace(
        content,
        title=won.text,
        scores=rows,
        awards=[PageAward(a.title, a.name, face_id(a.face), a.detail) for a in awards(state)],
        replay=whole_story(state),
        picture=picture_id(card_for_face(won.face)),
        prize=icon_id("heart") if won.praise else "trophy",
        champion=won.champion,
        praise=won.praise,
        winner=face_id(won.winners_face) if won.praise else "",
        say=f"{won.text} {won.praise}".strip() if viewer_is_child(state) else "",
        buttons=with_again_icon,
    )


def standings(periods: list[StandingsPeriod], for_child: bool) -> list[PagePeriod]:
    shown = []
    for period in periods:
        faces = {id: face_id(face) for id, face in period.faces.items()}
        headings, *cells = grid(period, for_child)
        rows = [
            PageScoreRow(row, "good" if period.is_led_by(score) else "", faces[score.id])
            for row, score in zip(cells, period.scores, strict=True)
        ]
        note = "" if rows else nobody_yet()
        steps = [PagePodiumStep(period.place_of(s), s.name, faces[s.id]) for s in period.podium]
        shown.append(PagePeriod(period.title, [PageScoreRow(headings), *rows], note, steps))
    return shown


def _shared_content(
    screen_kind: ScreenKind, state: TableState, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    """Build the content that the lobby and the result screen have in common."""
    text, mood = between_games(state, render_time)
    summary = options_summary(state.scene), newcomers_and_spectators(state)
    return PageContent(
        screen_kind=screen_kind,
        line=line(text if mood else table_alert(state.scene) or text, mood),
        summary=" · ".join(filter(None, summary)),
        options=buttons(control_set.choices),
        buttons=buttons(filter(None, (control_set.first, *control_set.bar))),
    )
