"""Who is playing, on the page of a laptop at which someone can answer a claim."""

import json
from datetime import date

import pytest

from gorilla_tui.state.phones import PeopleChanged
from gorilla_tui.storage.people import new_secret
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.standings import CountedGame
from gorilla_tui.text.language import languages
from net.api.scene import Scene
from net.model.table import Score
from tests.browsers import gallery
from tests.browsers.chromium import SMALL, needs_chromium
from tests.browsers.test_page import AXE, assert_all_fit
from tests.browsers.test_tablet import touch
from tests.lan import needs_namespaces

pytestmark = [needs_namespaces, needs_chromium]

FAMILY = ("Mia", "Léo", "Grand-mère Jo", "Maximilian", "Tom", "Крокодил", "Papa")


@pytest.fixture(scope="module")
def studio(launch, tmp_path_factory):
    with gallery.studio(launch, tmp_path_factory.mktemp("studio"), attended=True) as arrive:
        arrive.server.phones.follow(Scene(addresses=(arrive.server.address,)))
        yield arrive


@pytest.fixture
def server(studio):
    """The laptop is at home, and knows only Zoé, who chose the monkey."""
    for person in studio.server.people.stored.people:
        studio.server.people.forget(person.id)
    studio.server.people.add(Person(name="Zoé", face="monkey", level=3, secret=new_secret()))
    return studio.server


def share_with(server, owner, *names):
    """Add these people to the browser on which `owner` plays."""
    browsers = server.people.stored.named(owner)[0].browsers
    for name in names:
        server.people.add(Person(name=name, level=2, browsers=browsers, secret=new_secret()))
    server.phones.do(PeopleChanged())


@pytest.fixture
def tablet(server, arrive):
    """A tablet that Mia and Léo share, just opened."""
    phone, _peer = arrive(None, size=SMALL)
    phone.enter("Mia").reach("greeting")
    share_with(server, "Mia", "Léo")
    phone.page.reload()
    phone.reach("people")
    return phone


def pictures(phone):
    return [" ".join(t.split()) for t in phone.page.locator(".persons button").all_inner_texts()]


def test_a_tablet_opens_with_its_own_people_and_one_picture_changes_player(tablet):
    assert pictures(tablet) == ["Léo Level 2", "Mia Level 1", "Someone new"]
    tablet.tap("Léo")
    tablet.see("Hello, Léo!")
    tablet.tap("Change player", "Mia")
    tablet.see("Hello, Mia!")
    tablet.tap("Change player", "Someone new")
    tablet.page.locator(".animals").wait_for()


def test_a_renamed_person_keeps_their_level_and_a_siblings_name_is_refused(tablet):
    tablet.tap("Rename", "Léo")
    tablet.enter("MIA").see("Someone else here is already called MIA.")
    tablet.tap("Rename", "Léo")
    tablet.enter("Noé").button("Noé").wait_for()
    assert pictures(tablet) == ["Mia Level 1", "Noé Level 2", "Someone new"]


def test_typing_replaces_the_name_that_a_box_opens_with(tablet):
    tablet.tap("Rename", "Léo")
    tablet.page.keyboard.type("Noé")
    assert tablet.page.locator("#answer").input_value() == "Noé"


def test_a_name_left_in_a_closed_sheet_is_not_taken_for_the_players(tablet, server):
    tablet.tap("Rename", "Léo", "Back", "Someone new", "Monkey", "I am Monkey")
    assert server.until(lambda: server.phones_status.claim).name == "Zoé"


def test_a_person_is_forgotten_only_after_a_yes(tablet, server):
    tablet.tap("Forget", "Léo")
    tablet.see("Forget Léo?")
    assert tablet.page.locator("dialog .lit").all_inner_texts() == ["No"]
    tablet.tap("No", "Forget")
    assert server.people.stored.named("Léo")
    tablet.tap("Léo", "Yes")
    tablet.page.locator(".persons").get_by_text("Léo").wait_for(state="detached")
    assert not server.people.stored.named("Léo")
    assert pictures(tablet) == ["Mia Level 1", "Someone new"]


@pytest.mark.parametrize("answer", ["I am Quentin", "Someone new"])
def test_an_unknown_browser_that_types_a_name_is_sent_no_other_name(server, arrive, answer):
    family = [Person(name=name, secret=new_secret()) for name in ("Quentin", "Wilhelmina")]
    for person in family:
        server.people.add(person)
    scores = [Score(each.name, games=4321, wins=4321, id=each.id) for each in family]
    scores.append(Score("Xavier", games=4321, id="f" * 16))
    server.standings.count(CountedGame(family[0].id, date.today(), scores))
    (phone, _peer), events, responses = arrive(None), [], []
    phone.devtools.send("Network.enable")
    phone.devtools.on(
        "Network.eventSourceMessageReceived", lambda each: events.append(each["data"])
    )
    phone.page.on("requestfinished", lambda request: responses.append(request.response()))
    phone.page.reload()
    phone.enter("Quentin").tap(answer, "Menu", "Standings")
    phone.see("All time")
    bodies = [each.body().decode(errors="replace") for each in responses[:] if each.status == 200]
    received = json.dumps([*map(json.loads, events)], ensure_ascii=False) + "".join(bodies)
    assert "Hello, Quentin!" in received and "<html" in received
    secrets = ("Wilhelmina", "Xavier", "Zoé", '"4321"', *(person.id for person in family))
    assert [each for each in secrets if each in received] == []
    if answer != "Someone new":  # The same page shows the names as soon as the laptop says yes.
        server.answer(True)
        phone.see("Wilhelmina")


def tour(phone, server):
    touch(phone, ".animal:has([href$=monkey])")
    phone.reach("offer")
    yield "the offer"
    touch(phone, ".ways .lit")
    phone.reach("greeting")
    yield "the greeting, with a claim"
    server.answer(True)
    phone.page.locator(".line.odd").wait_for(state="detached")
    touch(phone, ".buttons button:nth-child(2)")
    phone.reach("people")
    yield "one person"
    for first, last in ((0, 2), (2, 5), (5, 7)):
        share_with(server, "Zoé", *FAMILY[first:last])
        phone.page.locator(".persons button").nth(last + 1).wait_for()
        yield f"{last + 1} people"
    for selector in (".buttons button:nth-child(2)", "dialog button"):
        touch(phone, selector)
    phone.enter("Mia").page.locator(".line.bad").wait_for()
    yield "a refusal"
    for selector in (".buttons button:nth-child(3)", "dialog button"):
        touch(phone, selector)
    phone.page.locator("dialog .lit").wait_for()
    yield "the question before forgetting"


@pytest.mark.parametrize("language", languages())
def test_eight_people_fit_from_a_small_phone_to_a_tablet_either_way_up(server, arrive, language):
    phone, _peer = arrive(None, locale=language)
    assert_all_fit(phone, tour(phone, server), language)


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run `npm install` in .ci")
def test_axe_finds_nothing_serious(server, arrive):
    (phone := arrive(None)[0]).page.evaluate(AXE.read_text("utf-8"))
    found = [
        (screen, each["id"], each["nodes"][0]["html"])
        for screen in tour(phone, server)
        for each in phone.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert found == []
