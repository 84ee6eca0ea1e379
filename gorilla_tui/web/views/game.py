"""The game, for someone who holds cards or who watches."""

from engine.cards import Card
from engine.game import Need
from engine.view import View
from gorilla_tui.phones.orders import Follow, GoOn
from gorilla_tui.state import advice
from gorilla_tui.state.effects import Mood, Pile
from gorilla_tui.state.hand import in_order, must_draw, should_call
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.results import photo_finish
from gorilla_tui.state.stage import Stage
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.phone_store import SavedPhone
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
from gorilla_tui.web.views import menus
from net.api.intents import GoOnWithout, JoinThem
from net.model.actions import CallGorilla, CatchLapse, DrawCard, PlayCard
from net.model.table import LinkQuality, Table

STORY = 12  # events


def frame(table: TableState, at: Table, view: View, moment: Moment, saved: SavedPhone) -> Frame:
    shortcuts = [menus.mute(), menus.recap(), menus.rules(), menus.react(), menus.leave(table)]
    held = advice.interruption(table) is not None
    if view.seat is None:
        buttons, said = [menus.sit(table, saved)], _for_a_spectator(table, moment)
    else:
        catch = Button(_("Catch"), "c", CatchLapse())
        buttons, said = [_call(view), catch], line(*advice.prompt(table, view, None, moment))
        shortcuts += [menus.pause(table), menus.table_options(at)[0]]
    return Frame(
        stage=Stage.TELEVISION if view.seat is None else Stage.TABLE,
        line=said,
        seats=[_seat(table, view, number, moment) for number in _in_turn_order(view)],
        board=_board(table, view, moment),
        hand=[_card(card, view, held) for card in in_order(view.hand)],
        buttons=[*buttons, menus.menu()],
        shortcuts=shortcuts,
    )


def held_up(held: advice.Interruption) -> Sheet:
    def button(remedy: advice.Remedy) -> Button:
        match intent := remedy.intent:
            case GoOnWithout():
                return Button(remedy.label, "o", GoOn(), lit=remedy.advised)
            case JoinThem():
                return Button(remedy.label, "Enter j", Follow(), lit=remedy.advised)
        return Button(remedy.label, "p", intent, lit=remedy.advised)

    return Sheet(held.title, held.text, [*map(button, held.remedies)])


def _for_a_spectator(table: TableState, moment: Moment) -> Line:
    if moment.before(table.refusal.until):
        return line(table.refusal.text, Mood.BAD)
    if alert := advice.table_alert(table.scene):
        return line(alert, Mood.BAD)
    return line(_("You will play in the next game."), Mood.GOOD) if table.wants_seat else line("")


def _call(view: View) -> Button:
    return Button(_("Gorilla!"), "g", CallGorilla(), lit=should_call(view))


def _card(card: Card, view: View, held: bool) -> Button:
    off, move = held or view.why_not(card) is not None, PlayCard(card, view.turns)
    return Button(words.card_name(card), do=move, picture=picture_id(card), off=off)


def _in_turn_order(view: View) -> list[int]:
    """Our own seat comes first."""
    seats = len(view.counts)
    return [((view.seat or 0) + step) % seats for step in range(seats)]


def _seat(table: TableState, view: View, number: int, moment: Moment) -> Seat:
    member, turn = table.seats[number], number == view.turn and view.need is not Need.SLAPS
    notes = [_("bot") if member.bot else words.standing(member), _("bot") * member.stand_in]
    if turn and table.scene.bot_moves_at is not None:
        notes.insert(0, f"{moment.seconds_until(table.scene.bot_moves_at)} s")
    if member.link is not LinkQuality.GOOD and member.awake:
        notes.append(_("weak Wi-Fi"))
    badge = line("Gorilla!", Mood.GOOD) if number in view.called else None
    if (effect := table.effects.badges.get(member.name)) and moment.before(effect.until):
        badge = line(effect.text.strip("▌× "), effect.mood)
    button = Button(
        member.name,
        do=CatchLapse() if view.seat is not None and number in view.lapsed else None,
        note=" · ".join(filter(None, notes)),
        picture=face_id(table.faces[number]),
    )
    mine, count = number == view.seat, view.counts[number]
    return Seat(
        number=number,
        button=button,
        count=count,
        badge=badge,
        turn=turn,
        away=not member.awake,
        mine=mine,
    )


def _board(table: TableState, view: View, moment: Moment) -> Board:
    effects, held = table.effects, advice.interruption(table)
    landing, ribbon = effects.landing(moment), effects.ribbon
    top = landing.covers if landing else view.top
    draw = None if view.seat is None else DrawCard(view.turns)
    stuck = must_draw(view)
    return Board(
        direction=view.direction,
        draw=Button(
            _("Draw"),
            "d ArrowDown",
            draw,
            note=str(view.pile),
            picture="back",
            lit=stuck,
            off=not stuck,
        ),
        top=Button(words.card_name(top), picture=picture_id(top)) if top else None,
        hint="" if landing else words.free_choice(view),
        ribbon=line(ribbon.text, ribbon.mood) if ribbon and moment.before(ribbon.until) else None,
        interruption=held_up(held) if held else None,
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
        race.race, due, race.slapper, said, _call(view) if gorilla and view.may_call else None
    )
