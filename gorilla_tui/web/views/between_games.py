"""The lobby and the result."""

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from engine.view import View
from gorilla_tui.art import on_its_bus
from gorilla_tui.state.advice import between_games, table_alert
from gorilla_tui.state.faces import faces_of
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.options import next_free_face, next_head_start, next_level, next_match
from gorilla_tui.state.results import next_game, progress, scoreboard, victory, wins_heading
from gorilla_tui.state.stage import Stage
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.web.frame import Button, Frame, Row, Seat, Sheet, line
from gorilla_tui.web.pictures import face_id, picture_id
from gorilla_tui.web.views import menus
from net.model.actions import AddBot, CancelDeal, Deal, Remove, SetChild, SetFace, SetYoungest
from net.model.table import Member, Table


def lobby(table: TableState, at: Table, moment: Moment, saved: SavedPhone) -> Frame:
    return replace(
        _frame(Stage.LOBBY, table, at, moment, saved, _("Deal")),
        title=at.name or _("Who is playing?"),
        seats=_seats(table, at),
        options=_options(at) if table.seated else [],
    )


def result(table: TableState, at: Table, view: View, moment: Moment, saved: SavedPhone) -> Frame:
    frame = _frame(Stage.RESULT, table, at, moment, saved, next_game(table)[0])
    winner, face, title, champion = victory(table, view)
    faces = {m.name: face_id(face) for m, face in zip(table.seats, table.faces, strict=True)}
    rows = [Row([_("Player"), wins_heading(at), _("Races\nlost"), _("Fastest\nslap")])]
    for score, here in scoreboard(at, winner, MAX_SEATS):
        cells = [score.name, progress(at, score, 5, gap=""), str(score.races_lost)]
        mood = "good" if score.name == winner else "" if here else "faint"
        rows.append(Row([*cells, words.fastest(score)], mood, faces.get(score.name, "")))
    if table.seated:
        choices = [*(seat.button for seat in _seats(table, at)), *_options(at)]
        frame.sheets["options"] = Sheet(_("Options"), "", choices)
        frame.buttons.insert(1, Button(_("Options"), "o", opens="options"))
    picture = picture_id(on_its_bus(face))
    return replace(frame, title=title, scores=rows, picture=picture, champion=champion)


def _frame(
    stage: Stage, table: TableState, at: Table, moment: Moment, saved: SavedPhone, deal: str
) -> Frame:
    if not table.seated:
        first = menus.sit(table, saved)
    elif table.scene.deal_at is None:
        first = Button(deal, "Enter", Deal(), lit=True)
    else:
        first = Button(_("Wait!"), "Escape x", CancelDeal())
    text, mood = between_games(table, moment)
    # In the result, a stray key must not cost a player their seat.
    sit = [menus.sit(table, saved)] * (stage is Stage.LOBBY)
    return Frame(
        stage=stage,
        line=line(text or table_alert(table.scene) or words.spectators(at), mood),
        buttons=[first, menus.menu()],
        shortcuts=[menus.mute(), menus.rules(), menus.react(), menus.leave(table), *sit],
        sheets={m.id: _seat_sheet(at, m, table.scene.me) for m in at.seats if table.seated},
    )


def _seats(table: TableState, at: Table) -> list[Seat]:
    faces = faces_of(at.seats)

    def seat(number: int, member: Member) -> Seat:
        notes = words.standing(member), _("opens") * (number == at.opener)
        button = Button(
            member.name,
            opens=member.id if table.seated else "",
            note=" · ".join(filter(None, notes)),
            picture=picture_id(on_its_bus(faces[member.id])),
        )
        return Seat(number=number, button=button, away=not member.awake, mine=member is table.me)

    return [seat(*each) for each in enumerate(at.seats)]


def _options(at: Table) -> list[Button]:
    match = Button(_("Match"), "p", next_match(at), note=words.match(at), stays=True)
    return [Button(_("Add a bot"), "b", AddBot(), stays=True), *menus.table_options(at), match]


def _seat_sheet(at: Table, member: Member, me: str) -> Sheet:
    opens, start = at.seat_of(member.id) == at.opener, _("Head start")
    rows = [Button(_("Youngest"), "y", SetYoungest(member.id), note=words.on_or_off(opens))]
    if member.bot:
        rows.append(Button(_("Level"), "v", next_level(member), note=_(words.LEVELS[member.bot])))
    else:
        change = SetChild(member.id, not member.child)
        rows.append(Button(_("Child"), "c", change, note=words.on_or_off(member.child)))
    if member.id == me:
        picture, wish = face_id(faces_of(at.seats)[me]), SetFace(next_free_face(at, me))
        rows.insert(0, Button(_("My animal"), "f", wish, picture=picture))
    note = f"{member.head_start_ms} ms"
    rows.append(Button(f"{start} +", "ArrowRight", next_head_start(member, 1), note=note))
    rows.append(Button(f"{start} −", "ArrowLeft", next_head_start(member, -1)))
    rows = [replace(row, stays=True) for row in rows]
    if member.id != me and not member.filler:
        rows.append(Button(_("Remove"), "x", Remove(member.id)))
    return Sheet(member.name, "", rows)
