"""Chooses a phone's frame, and makes those for before it has a seat."""

from msgspec.structs import replace

from gorilla_tui.art import on_its_bus
from gorilla_tui.phones.life import AtTheDoor, Claiming, Waiting, WithPeer
from gorilla_tui.phones.orders import Depart, Enter
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.registry import Registry
from gorilla_tui.sound import Sound
from gorilla_tui.state.advice import notice, on_the_way
from gorilla_tui.state.controls import Page, Place, place_for
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.player import AgeQuestion, Player
from gorilla_tui.state.stage import Stage
from gorilla_tui.text import rules
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.web.frame import Button, Frame, Hello, RulePage, Sheet, line
from gorilla_tui.web.pictures import picture_id
from gorilla_tui.web.views import between_games, door, game
from gorilla_tui.web.views.buttons import button, buttons, sheets
from net.model.names import MAX_COLUMNS


def hello(language: str) -> Hello:
    words = {
        "play": pgettext("join the game", "Play"),
        "catch": pgettext("catch someone who forgot to call", "Catch"),
        "done": pgettext("a button under a text box", "Done"),
        "slap": pgettext("hit the gorilla", "Slap"),
        "back": _("Back"),
        Page.RULES: _("Rules"),
        Page.RECAP: _("What happened"),
        Page.STANDINGS: _("Standings"),
        Page.ADD_PHONE: _("Add a phone"),
        "on": pgettext("a switch", "on"),
        "off": pgettext("a switch", "off"),
        "hand": _("Your cards"),
        "scan": _("Scan to join"),
        "lost": _("Looking for the laptop… Is the game on there, and this phone on its Wi-Fi?"),
        "replaced": _("The game is open in another tab."),
        "return": _("Play here"),
    }
    pages = [
        RulePage(
            _(page.title),
            picture_id(page.card),
            [(picture_id(card), mark) for card, mark in page.beside],
            _(page.by_touch or page.text),
        )
        for page in rules.PAGES
    ]
    return Hello(language, words, pages, [*Sound], MAX_COLUMNS)


def frame_for(registry: Registry, phone: Phone, moment: Moment) -> Frame:
    frame, table = _frame(registry, phone, moment), phone.table
    if at := table.scene.table:
        members = (*table.seats, *at.seats, *at.spectators, *at.departed)
        names = {member.name for member in members} | {score.name for score in at.scores}
    else:
        names = {*registry.claimable, *(each.player.name for each in registry.known_to(phone))}
    everyone = sorted((names | {phone.name}) - {""})
    return replace(frame, names=everyone, may_race_soon=bool(at and at.may_race_soon))


def _frame(registry: Registry, phone: Phone, moment: Moment) -> Frame:
    player, table, life = phone.player, phone.table, phone.life
    back = Button(_("Back"), "Escape q", Depart())
    if name := registry.claimed_by(phone):
        text = _("Ask someone to press A on the laptop, and give {name}'s seat to this phone.")
        other = Button(_("I am someone else"), do=Enter(name, anew=True))
        title = _("Hello, {name}!").format(name=name)
        return _message(title, text.format(name=name), other, back)
    if isinstance(life, Claiming) or (
        isinstance(life, AtTheDoor) and (life.anew or not player.name)
    ):
        return door.welcome(registry, phone)
    if isinstance(life, Waiting) and (life.watch or registry.is_open):
        text = _("The laptop is not at a table. This page will follow when it is.")
        return _message(_("One moment…"), "" if registry.is_open else text, back)
    place = place_for(stage := phone.stage(moment), player)
    frame = _staged(registry, phone, stage, place, moment)
    if (said := notice(table, moment.now)) and moment.before(said.until):
        replies = buttons(reply for reply in place.replies if reply.id == said.reply)
        frame = replace(frame, notice=line(said.text, Mood.ODD), buttons=replies + frame.buttons)
    is_called = stage is Stage.RESULT or moment.before(player.invited_until)
    if stage is not Stage.HOME and is_called and (together := place.find("together")):
        frame = replace(frame, invitation=button(together))
    if table.stepped_away and not table.scene.reconnecting and (back_in := place.find("come back")):
        frame = replace(frame, come_back=button(back_in))
    if place.find("standings"):
        shown = between_games.standings(registry.standings(), player.is_young)
        frame = replace(frame, standings=shown)
    return replace(
        _with_question(frame, stage, player, place),
        address=registry.url,
        invites=isinstance(life, WithPeer) and life.watch,
        keys=buttons(control for control in place.controls if control.key),
        sheets=sheets(place),
    )


def _staged(registry: Registry, phone: Phone, stage: Stage, place: Place, moment: Moment) -> Frame:
    table = phone.table
    at, view = table.scene.table, table.scene.view
    match stage:
        case Stage.HOME:
            return door.greeting(registry, phone, place, moment)
        case Stage.LOBBY if at and (
            at.game_ends or not table.scene.solo
        ):  # Alone, only after a stop.
            return between_games.lobby(table, at, place, moment)
        case Stage.RESULT if at and view:
            return between_games.result(table, at, view, place, moment)
        case Stage.TABLE | Stage.TELEVISION if view:
            return game.frame(phone.player, view, place, moment)
    return _message(*on_the_way(table), *buttons([*place.remedies, *place.bar]))


def _with_question(frame: Frame, stage: Stage, player: Player, place: Place) -> Frame:
    """Only where a seat can be marked. It never hides a result."""
    is_between_games = frame.stage in (Stage.LOBBY, Stage.RESULT) and player.table.seated
    if not (player.age_question and (stage is Stage.HOME or is_between_games)):
        return frame
    answers = buttons(reply for reply in place.replies if reply.id in ("young", "older"))
    question = Sheet(_("Are you a young child?"), "", answers)
    if player.age_question is AgeQuestion.BESIDE or stage is Stage.RESULT:
        return replace(frame, question=question)
    picture = picture_id(on_its_bus(player.face))
    return Frame(stage="question", question=question, picture=picture, say=question.title)


def _message(title: str, text: str, *choices: Button) -> Frame:
    return Frame(stage="message", title=title, line=line(text), buttons=[*choices])
