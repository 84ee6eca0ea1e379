"""The two answers that bring the page."""

import gzip
import json
import re
from contextlib import closing

import msgspec
import pytest

from gorilla_tui.text.language import languages
from gorilla_tui.web import page_files as module
from gorilla_tui.web.page_content import PageContent
from gorilla_tui.web.page_files import page_files
from gorilla_tui.web.page_source import PAGE, source
from gorilla_tui.web.pictures import symbols
from gorilla_tui.web.views import hello
from tests.gorilla_tui.web.page_client import connect

# A new connection sends ten packets at once, and the headers take one of them.
FIRST_FLIGHT = 9 * 1448


def get(server, path, language="en"):
    """The response, its size on the wire and its text."""
    with closing(connect(server)) as connection:
        headers = {"Accept-Language": language, "Accept-Encoding": "gzip"}
        connection.request("GET", path, headers=headers)
        body = (response := connection.getresponse()).read()
    text = gzip.decompress(body) if response.getheader("Content-Encoding") else body
    return response, len(body), text.decode()


def given_in(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def test_the_first_answer_needs_no_second_round_trip_in_any_language(server):
    assert max(get(server, "/", language)[1] for language in languages()) <= FIRST_FLIGHT


def test_the_first_answer_has_the_welcome_that_the_stream_would_bring_and_its_pictures(
    server, visit
):
    html = get(server, "/", "fr")[2]
    welcome = given_in(html)["welcome"]
    assert welcome == visit(server, language="fr").next("content")
    shown = set(re.findall(r'"picture": "(.*?)"', json.dumps(welcome)))
    assert len(shown) > 10 and shown <= set(re.findall(r'<symbol id="(.*?)"', html))


def test_a_name_in_the_first_answer_stays_text():
    welcome = PageContent(screen_kind="welcome", names=["</script><b>", "<!--{scripts}"])
    html = page_files().first_answer(hello("en"), welcome)
    assert given_in(html)["welcome"] == json.loads(msgspec.json.encode(welcome))
    assert "<!--{" not in html


def test_the_two_answers_hold_each_script_style_and_picture_once():
    files = page_files()
    scripts, styles = files.first_script + files.rest, files.first_styles + files.later_styles
    counts = {js.name: scripts.count(f'modules["{js.name}"] = ') for js in PAGE.glob("*.js")}
    counts |= {css.name: styles.count(source(css.name)) for css in PAGE.glob("*.css")}
    assert {name: count for name, count in counts.items() if count != 1} == {}
    drawn = re.findall(r"<symbol id=.([\w-]+)", files.first_pictures + files.rest)
    assert sorted(drawn) == sorted(symbols())


def test_a_browser_may_keep_the_rest_but_never_the_html_that_names_it(server):
    page, _size, html = get(server, "/")
    rest, _size, script = get(server, re.search(r'as="script" href="(.*?)"', html)[1])
    assert page.getheader("Cache-Control") == "no-store"
    assert rest.getheader("Cache-Control") == "max-age=31536000, immutable"
    assert script == page_files().rest


def test_a_page_that_asks_for_the_rest_of_another_version_is_told_to_reload(server):
    response, _size, script = get(server, "/rest-0123456789abcdef.js")
    assert (response.getheader("Cache-Control"), script) == ("no-store", "location.reload();")


@pytest.mark.parametrize("changed", ["welcome.js", "race.js", "base.css", "game.css"])
def test_any_change_to_the_page_changes_its_version(monkeypatch, changed):
    before = page_files().version
    assert hello("en").version == before
    monkeypatch.setattr(module, "source", lambda name: source(name) + "\n" * (name == changed))
    assert page_files.__wrapped__().version != before
