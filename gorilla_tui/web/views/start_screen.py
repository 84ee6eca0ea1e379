"""The first screen: for a new browser, or for someone whom the laptop remembers."""

from msgspec.structs import replace

from gorilla_tui.art import on_its_bus
from gorilla_tui.phones.page_requests import BackToStart, ChooseLanguage, EnterAs
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.phone_state import OnStartScreen, WaitingForTable
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.state.controls import Control, ControlSet, menus, phone_player, settings
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.hints import first_step
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text import words
from gorilla_tui.text.language import _, languages
from gorilla_tui.web.page_content import PageButton, PageContent, PageLine, PageSheet, line
from gorilla_tui.web.pictures import face_id, icon_id, picture_id
from gorilla_tui.web.views.buttons import button, buttons
from net.model.faces import FACES

MOST_KNOWN = 4  # of a browser's earlier players. Any other can type their name
MOST_STARS = 10


def welcome(registry: PhoneRegistry, phone: Phone) -> PageContent:
    known = [
        PageButton(each.player.name, do=EnterAs(who=each.id), picture=face_id(each.player.face))
        for each in registry.known_to(phone)[:MOST_KNOWN]
    ]
    ways = [
        replace(button(control), do=EnterAs(then=control.id), keys="")
        for control in phone_player.by_oneself(phone.player)
    ]
    language = settings.language(phone.chosen_language, lambda chosen: None)
    return PageContent(
        screen_kind="welcome",
        title=_("What is your name?"),
        line=_why(phone),
        animals=[
            PageButton(words.animal_name(f), do=EnterAs(face=f), picture=face_id(f)) for f in FACES
        ],
        options=known + _claims(registry, phone),
        ways=ways,
        buttons=[_watch(None), button(menus.rules())],
        language=button(language),
        sheets={language.id: PageSheet(language.label, "", _languages(language))},
    )


def _languages(language: Control) -> list[PageButton]:
    """Nobody is known yet whose control this could be, so the choice is an order of its own."""
    rows = language.opens.choices if isinstance(language.opens, ControlSet) else ()
    tags = ("", *languages())
    return [
        replace(button(row), do=ChooseLanguage(tag)) for row, tag in zip(rows, tags, strict=True)
    ]


def greeting(
    registry: PhoneRegistry, phone: Phone, control_set: ControlSet, render_time: RenderTime
) -> PageContent:
    player, refusal = phone.player, phone.table.refusal
    said = line(refusal.text, Mood.BAD) if render_time.before(refusal.until) else _why(phone)
    if isinstance(phone.state, WaitingForTable):
        said = said or line(_("The laptop is not at a table. This page will follow when it is."))
    other = PageButton(_("Someone else"), do=BackToStart(anew=True))
    return PageContent(
        screen_kind="greeting",
        title=control_set.title,
        picture=picture_id(on_its_bus(player.face)),
        name=registry.name_of(phone),
        summary=_record(phone),
        line=said,
        options=_claims(registry, phone),
        ways=[
            replace(button(control), pointed=control.id == first_step(player))
            for control in filter(None, (control_set.first, *control_set.choices))
        ],
        buttons=[_watch(phone.id), other, *buttons(control_set.bar)],
        language=button(language) if (language := control_set.find("language")) else None,
    )


def _why(phone: Phone) -> PageLine | None:
    state = phone.state
    return line(state.why, Mood.BAD) if isinstance(state, OnStartScreen) and state.why else None


def _watch(who: str | None) -> PageButton:
    return PageButton(_("Just watch"), do=EnterAs(watch=True, who=who), picture=icon_id("watch"))


def _claims(registry: PhoneRegistry, phone: Phone) -> list[PageButton]:
    """A browser's own players need no claim."""
    own = registry.known_to(phone)
    return [
        PageButton(
            _("I am {name}").format(name=name), do=EnterAs(name), picture=face_id(p.player.face)
        )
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
