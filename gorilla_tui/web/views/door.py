"""The first screen: for a new browser, or for someone whom the laptop remembers."""

from msgspec.structs import replace

from gorilla_tui.art import on_its_bus
from gorilla_tui.phones.life import AtTheDoor, Waiting
from gorilla_tui.phones.orders import Depart, Enter, Speak
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.registry import Registry
from gorilla_tui.state.controls import Control, Place, menus, settings, visitor
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.hints import first_step
from gorilla_tui.state.moment import Moment
from gorilla_tui.text import words
from gorilla_tui.text.language import _, languages
from gorilla_tui.web.frame import Button, Frame, Line, Sheet, line
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.faces import FACES

MOST_KNOWN = 4  # of a browser's earlier players. Any other can type their name
MOST_STARS = 10


def welcome(registry: Registry, phone: Phone) -> Frame:
    known = [
        Button(each.player.name, do=Enter(who=each.id), picture=face_id(each.player.face))
        for each in registry.known_to(phone)[:MOST_KNOWN]
    ]
    ways = [
        replace(button(control), do=Enter(then=control.id), keys="")
        for control in visitor.by_oneself(phone.player)
    ]
    language = settings.language(phone.chosen_language, lambda chosen: None)
    return Frame(
        stage="welcome",
        title=_("What is your name?"),
        line=_why(phone),
        animals=[Button(words.animal_name(f), do=Enter(face=f), picture=face_id(f)) for f in FACES],
        options=known + _claims(registry, phone),
        ways=ways,
        buttons=[_watch(None), button(menus.rules())],
        language=button(language),
        sheets={language.id: Sheet(language.label, "", _languages(language))},
    )


def _languages(language: Control) -> list[Button]:
    """Nobody is known yet whose control this could be, so the choice is an order of its own."""
    rows = language.opens.choices if isinstance(language.opens, Place) else ()
    tags = ("", *languages())
    return [replace(button(row), do=Speak(tag)) for row, tag in zip(rows, tags, strict=True)]


def greeting(registry: Registry, phone: Phone, place: Place, moment: Moment) -> Frame:
    player, refusal = phone.player, phone.table.refusal
    said = line(refusal.text, Mood.BAD) if moment.before(refusal.until) else _why(phone)
    if isinstance(phone.life, Waiting):
        said = said or line(_("The laptop is not at a table. This page will follow when it is."))
    other = Button(_("Someone else"), do=Depart(anew=True))
    return Frame(
        stage="greeting",
        title=place.title,
        picture=picture_id(on_its_bus(player.face)),
        name=registry.name_of(phone),
        summary=_record(phone),
        line=said,
        options=_claims(registry, phone),
        ways=[
            replace(button(control), pointed=control.id == first_step(player))
            for control in filter(None, (place.first, *place.choices))
        ],
        buttons=[_watch(phone.id), other, *buttons(place.bar)],
        language=button(language) if (language := place.find("language")) else None,
    )


def _why(phone: Phone) -> Line | None:
    life = phone.life
    return line(life.why, Mood.BAD) if isinstance(life, AtTheDoor) and life.why else None


def _watch(who: str | None) -> Button:
    return Button(_("Just watch"), do=Enter(watch=True, who=who), picture=icon_id("watch"))


def _claims(registry: Registry, phone: Phone) -> list[Button]:
    """A browser's own players need no claim."""
    own = registry.known_to(phone)
    return [
        Button(_("I am {name}").format(name=name), do=Enter(name), picture=face_id(p.player.face))
        for name, p in registry.claimable.items()
        if p not in own
    ]


def _record(phone: Phone) -> str:
    """A young child has a star for each win."""
    if (score := phone.player.score) is None:
        return ""
    if not phone.player.is_young:
        return words.record(score)
    return "★" * score.wins if score.wins <= MOST_STARS else f"★ {score.wins}"
