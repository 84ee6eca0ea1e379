"""A tablet by itself. The server is real, and so are the lessons and the games alone."""

import pytest

from gorilla_tui.text.language import _, in_language, languages, own_name
from net.model.names import clean
from tests.browsers.chromium import TABLET, needs_chromium, play
from tests.browsers.test_page import AXE, assert_all_fit
from tests.gorilla_tui.scenes import SCRIPT_NAMES, WIDE_NAMES
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

# A browser's voices. `said` gets what is spoken, and "hush" for each time that it is cut short.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "far", lang: "en-GB", localService: false, default: true },
    { name: "near", lang: "en_US", localService: true },
    { name: "loin", lang: "fr-FR", localService: false },
  ],
  speak({ text, voice }) {
    this.unlocked ||= window.event?.type === "touchend";  // as on an iPhone
    this.speaking = this.unlocked && !!text;
    if (this.speaking) said.push([voice.name, text]);
  },
  cancel() { this.speaking = false; said.push("hush"); },
} });"""


@pytest.fixture
def tablet(studio):
    opened = []

    def at_the_first_screen(script="", **options):
        opened.append(phone := studio(None, reduced_motion="reduce", **options)[0])
        phone.context.add_init_script(script)
        phone.page.reload()
        phone.reach("welcome")
        return phone

    yield at_the_first_screen
    for phone in opened:
        phone.context.close()
        assert phone.errors == []


def touch(phone, selector):
    phone.page.locator(selector).first.wait_for()
    phone.page.wait_for_timeout(420)  # or it would be half of a double tap
    phone.page.locator(selector).first.tap(force=True)


def skip(phone, lessons):
    for _lesson in range(lessons):
        done = phone.page.locator(".steps .done").count()
        phone.page.keyboard.press("k")
        phone.page.locator(".steps .done").nth(done).wait_for()


def tour(phone):
    yield "the first screen"
    touch(phone, ".globe")
    phone.page.locator("dialog[open]").wait_for()
    yield "the languages"
    phone.page.keyboard.press("Escape")
    touch(phone, ".ways button")
    phone.reach("table")
    yield "a lesson"
    skip(phone, 9)
    yield "the longest lesson"
    phone.page.keyboard.press("q")
    phone.reach("question")
    yield "the question"
    touch(phone, ".ways button")
    phone.reach("greeting")
    yield "the greeting"
    touch(phone, ".buttons button:nth-child(2)")
    phone.reach("people")
    yield "who is playing"
    touch(phone, ".persons button:last-child")
    phone.reach("welcome")
    yield "the animals, with someone known"


@pytest.mark.parametrize("language", languages())
def test_its_screens_fit_from_a_small_phone_to_a_tablet_either_way_up(tablet, language):
    phone = tablet(locale=language)
    assert_all_fit(phone, tour(phone), language)


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run `npm install` in .ci")
def test_axe_finds_nothing_serious(tablet):
    (phone := tablet()).page.evaluate(AXE.read_text("utf-8"))
    found = [
        (screen, each["id"], each["nodes"][0]["html"])
        for screen in tour(phone)
        for each in phone.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert found == []


def test_a_name_is_cut_in_the_box_as_the_laptop_would_cut_it(tablet):
    box = tablet().page.get_by_role("textbox")
    for name in ("Marie-Christine Dupont", "Léo🦍", *(3 * n for n in WIDE_NAMES + SCRIPT_NAMES)):
        box.fill(name)
        assert box.input_value().strip() == clean(name), name


def test_a_name_is_not_cut_in_the_middle_of_a_syllable_on_an_older_iphone(tablet):
    box = tablet("delete InputEvent.prototype.isComposing").page.get_by_role("textbox")
    box.dispatch_event("compositionstart")
    box.fill(name := "山田太郎花子一二san")
    assert box.input_value() == name
    box.dispatch_event("compositionend")
    assert box.input_value() == clean(name)


def test_a_name_is_changed_in_the_menu(tablet):
    (phone := tablet()).tap("Learn", "Back", "Older", "Menu", "Name")
    phone.enter("<b>Léo</b>")
    phone.see("Hello, <b>Léo</b>!")


def test_one_touch_starts_a_game_alone_which_ends_and_its_cards_dim_out_of_turn(tablet):
    (phone := tablet(size=TABLET)).tap("Play alone")
    phone.page.locator(".hand.turn .pointer").wait_for()
    phone.step()
    out_of_turn = "() => getComputedStyle(document.querySelector('.card')).opacity == 0.55"
    phone.page.wait_for_function(out_of_turn)
    play([phone], lambda _: phone.screen_kind == "result")
    assert " ms" not in phone.page.locator("main").inner_text()


def test_a_local_voice_says_each_lesson_once_gives_way_to_the_gorilla_and_obeys_sound(tablet):
    (phone := tablet(VOICES)).tap("Learn")
    phone.page.wait_for_function("() => said.length")
    phone.tap("blue zebra")  # It does not fit, so only the frame changes.
    phone.see("Not the same colour")
    first = ["near", "Play a card of the same colour. Touch it!"]
    assert phone.page.evaluate("said") == [first]
    skip(phone, 8)
    phone.page.locator(".palm").wait_for()
    assert phone.page.evaluate("said.splice(0)")[-1] == "hush"
    phone.page.touchscreen.tap(100, 100)
    phone.page.locator("#race").wait_for(state="hidden")
    phone.page.keyboard.press("u")
    phone.page.evaluate("said.splice(0)")
    phone.page.keyboard.press("k")
    phone.page.locator(".buttons .pointer").wait_for()
    phone.page.wait_for_timeout(1500)
    assert phone.page.evaluate("said") == []


def test_a_voice_that_is_not_local_is_never_used(tablet):
    (phone := tablet(VOICES, locale="fr")).tap("Apprendre")
    phone.reach("table")
    phone.page.wait_for_timeout(300)
    assert phone.page.evaluate("said") == []


# As Safari lists them: every voice is a default, and the robots and other regions come first.
SAFARIS_VOICES = """
speechSynthesis.getVoices = () => [
  ["Albert", "en-US", "com.apple.speech.synthesis.voice.Albert"],
  ["Eddy", "en-GB", "com.apple.eloquence.en-GB.Eddy"],
  ["Rocko", "en-IE", "com.apple.eloquence.en-IE.Rocko"],
  ["Karen", "en-AU", "com.apple.voice.compact.en-AU.Karen"],
  ["Daniel", "en-GB", "com.apple.voice.compact.en-GB.Daniel"],
  ["Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"],
  ["Amélie", "fr-CA", "com.apple.voice.compact.fr-CA.Amelie"],
  ["Thomas", "fr-FR", "com.apple.voice.compact.fr-FR.Thomas"],
  ["Flo", "de-DE", "com.apple.eloquence.de-DE.Flo"],
].map(([name, lang, voiceURI]) => ({ name, lang, voiceURI, localService: true, default: true }));"""


@pytest.mark.parametrize(
    ("locale", "voice"),
    [
        *(("en-GB", "Daniel"), ("en-US", "Samantha"), ("fr-CA", "Amélie")),
        # With no good voice of the browser's region, the language's main region is next.
        *(("en-IE", "Samantha"), ("fr", "Thomas"), ("uk-UA", "Samantha")),
        ("de-DE", "Flo"),  # A robot is better than silence.
    ],
)
def test_the_voice_is_a_natural_one_from_the_browsers_own_region(tablet, locale, voice):
    touch(phone := tablet(VOICES + SAFARIS_VOICES, locale=locale), ".ways button")
    phone.page.wait_for_function("() => said.length")
    assert phone.page.evaluate("said[0][0]") == voice


def test_the_globe_lists_each_language_in_its_own_name_and_one_touch_changes_the_page(tablet):
    phone = tablet(locale="uk")
    assert phone.page.evaluate("document.documentElement.lang") == "en"
    touch(phone, ".globe")
    names = phone.page.locator("dialog [translate=no]").all_inner_texts()
    assert names == [*map(own_name, languages())]
    touch(phone, "dialog button:has([lang=de])")
    phone.page.wait_for_function("() => document.documentElement.lang === 'de'")
    with in_language("de"):
        phone.page.get_by_label(_("What is your name?")).wait_for()
