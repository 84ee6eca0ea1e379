"""Chooses a phone's frame, and makes those for before it has a seat."""

from msgspec.structs import replace

from gorilla_tui.phones.life import AtTheDoor, Outside
from gorilla_tui.phones.orders import Depart, Enter
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.registry import Registry
from gorilla_tui.sound import Sound
from gorilla_tui.state.advice import notice, on_the_way
from gorilla_tui.state.controls import Page, menus, place_for
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.moment import Moment
from gorilla_tui.state.stage import Stage, stage_of
from gorilla_tui.text import rules
from gorilla_tui.text.language import _
from gorilla_tui.web.frame import Button, Frame, Hello, RulePage, line
from gorilla_tui.web.pictures import picture_id
from gorilla_tui.web.views import between_games, game
from gorilla_tui.web.views.buttons import button, buttons, sheets


def hello(language: str) -> Hello:
    words = {
        "play": _("Play"),
        "slap": _("Slap"),
        "back": _("Back"),
        Page.RULES: _("Rules"),
        Page.RECAP: _("What happened"),
        Page.ADD_PHONE: _("Add a phone"),
        "on": _("on"),
        "off": _("off"),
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
    return Hello(language, words, pages, [*Sound])


def frame_for(registry: Registry, phone: Phone, moment: Moment) -> Frame:
    table, life, back = phone.table, phone.life, Button(_("Back"), "Escape q", Depart())
    if name := registry.claimed_by(phone):
        text = _("Ask someone to press A on the laptop, and give {name}'s seat to this phone.")
        other = Button(_("I am someone else"), do=Enter(name, anew=True))
        title = _("Hello, {name}!").format(name=name)
        return _message(title, text.format(name=name), other, back)
    if isinstance(life, Outside):
        return _welcome(registry, phone, life.why if isinstance(life, AtTheDoor) else "")
    if not registry.is_open:
        text = _("The laptop is not at a table. This page will follow when it is.")
        return _message(_("One moment…"), text, back)
    at, view = table.scene.table, table.scene.view
    place = place_for(stage := stage_of(table, moment, phone.player.animated), phone.player)
    match stage:
        case Stage.LOBBY if at:
            frame = between_games.lobby(table, at, place, moment)
        case Stage.RESULT if at and view:
            frame = between_games.result(table, at, view, place, moment)
        case Stage.TABLE | Stage.TELEVISION if view:
            frame = game.frame(table, view, place, moment)
        case _:
            frame = _message(*on_the_way(table), *buttons([*place.remedies, *place.bar]))
    if (said := notice(table, moment.now)) and moment.before(said.until):
        replies = buttons(reply for reply in place.replies if reply.id == said.reply)
        frame = replace(frame, notice=line(said.text, Mood.ODD), buttons=replies + frame.buttons)
    return replace(
        frame,
        address=registry.url,
        invites=life.watch,
        keys=buttons(control for control in place.controls if control.key),
        sheets=sheets(place),
    )


def _welcome(registry: Registry, phone: Phone, why: str) -> Frame:
    names = registry.claimable
    return Frame(
        stage="welcome",
        title=_("What is your name?"),
        line=line(why, Mood.BAD) if why else None,
        name=registry.name_of(phone),
        options=[Button(_("I am {name}").format(name=name), do=Enter(name)) for name in names],
        buttons=[Button(_("Just watch"), do=Enter(watch=True)), button(menus.rules())],
    )


def _message(title: str, text: str, *choices: Button) -> Frame:
    return Frame(stage="message", title=title, line=line(text), buttons=[*choices])
