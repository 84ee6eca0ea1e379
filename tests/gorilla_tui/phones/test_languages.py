"""Each screen at one table has its own language."""

import re

import msgspec
import pytest

from gorilla_tui.phones.page_requests import BackToStart, ChoosePlayer, UseControl
from gorilla_tui.plain.app import PlainApp
from gorilla_tui.text.language import in_language, set_language
from gorilla_tui.web.views import hello
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from net.model.table import Phase
from tests.catalogues import catalogue
from tests.gorilla_tui.phones.home import Home, content_of
from tests.gorilla_tui.sitter import make_app, plays, sit_at

# The keys of a frame whose values are read by a person.
READ = {"label", "note", "about", "title", "text", "summary", "praise", "say", "hint", "game"}
READ |= {"cells", "notes", "story", "alerts", "time", "countdown"}


def words_in(text):
    return {*re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}", " ", text).casefold())}


def vocabulary(language):
    entries = catalogue(language)
    return words_in(" ".join(t for e in entries for t in (e.msgstr, *e.msgstr_plural.values())))


def read(value, is_read=False):
    """All the words of a frame that a person could see."""
    match value:
        case dict():
            return " ".join(
                read(inner, key in READ) for key, inner in value.items() if "lang" not in value
            )
        case list() | tuple():
            return " ".join(read(inner, is_read) for inner in value)
    return value if is_read and isinstance(value, str) else ""


def language_button(browser, name):
    return next(b for b in content_of(browser).sheets["language"].buttons if b.label == name)


@pytest.mark.slow
@plays
async def test_spanish_and_german_phones_and_a_russian_laptop_play_a_whole_game(tmp_path):
    set_language("ru")
    home, plan = Home(player="Olga"), AutoplaySettings(pace=0.3, start_at=7)
    laptop, network = home.laptop, home.network
    settings = {"name": "Olga", "language": "ru", "animation": False}  # No card flies over a word.
    options = {"settings": settings, "clock": laptop.process.now}
    terminal, lines = make_app(tmp_path / "tui", lambda _: None, **options), []
    plain = PlainApp(
        make_app(tmp_path, lambda _: None, **options).state, lambda t, _: lines.append(t)
    )
    seen = {"es": set(), "de": set(), "ru": set()}

    def tell(process, *told):
        terminal.tell(*told)
        plain.take(told)
        plain.narrate()

    def look(browser):
        seen[browser.phone.language] |= words_in(read(msgspec.to_builtins(content_of(browser))))

    async def wait(seconds):
        network.run(seconds)
        await sitter.settle()
        seen["ru"] |= words_in(sitter.text + " ".join(lines))

    laptop.watchers.append(tell)
    async with sit_at(terminal) as sitter:
        ana = home.enter(home.visit(plan=plan, language="es"), ChoosePlayer("Ana"))
        max_ = home.enter(home.visit(plan=plan, language="de"), ChoosePlayer("Max"))
        home.arrive()
        for browser in (ana, max_):
            browser.watchers.append(look)
        for intent in (
            ask.AddBot(),
            ask.SetOption("match_wins", 3),
            ask.SetOption("locked", True),
            ask.Deal(1),
        ):
            laptop.player.do(intent)
            await wait(1)
        home.do(ana, ask.React(ask.Reaction.HURRY), ask.React(ask.Reaction.OOPS))
        for browser in (ana, max_):
            browser.request(UseControl("call"))  # It is refused.
            look(browser)
        laptop.do(ask.StepAway(True))
        for _ in range(900):
            await wait(1)
            if home.table.phase is Phase.OVER:
                break
        await wait(3)
    assert home.table.games == 1
    members = (*home.table.seats, *home.table.scores)
    names = words_in(" ".join(member.name for member in members) + " Gorilla zZz")
    for language, words in seen.items():
        assert len(words) > 60
        assert words - vocabulary(language) - names == set(), language


def test_the_first_screens_choice_goes_to_whoever_enters_and_outlasts_a_restart():
    home = Home(player="Olga")
    tablet = home.visit()
    tablet.request(language_button(tablet, "Español").do)
    assert tablet.phone.language == "es" and language_button(tablet, "Español").note == "✓"
    home.enter(tablet, ChoosePlayer("Abuela"))
    home.restart()
    assert (tablet.phone.name, tablet.phone.language) == ("Abuela", "es")


def test_each_person_on_one_tablet_keeps_their_own():
    home = Home("Ana", player="Olga")
    (tablet,) = home.phones
    tablet.request(language_button(tablet, "Español").do)
    tablet.request(BackToStart(anew=True))
    tablet.request(language_button(tablet, "Deutsch").do)
    assert home.enter(tablet, ChoosePlayer("Max")).phone.language == "de"
    tablet.request(BackToStart(anew=True))
    assert home.enter(tablet, ChoosePlayer("Ana")).phone.language == "es"


def test_a_nameless_laptop_is_called_by_each_screens_own_word():
    set_language("ru")
    home = Home()
    phone = home.enter(home.visit(language="fr"), ChoosePlayer("Mia"))
    assert content_of(phone).summary.endswith("Ordinateur")


def test_the_pages_own_words_are_in_its_language():
    with in_language("de"):
        said = hello("de")
    texts = [*said.words.values(), *(page.text for page in said.rules)]
    assert words_in(" ".join(texts)) <= vocabulary("de")
