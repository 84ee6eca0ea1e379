"""The words to type, in each language."""

import re
from collections import defaultdict

import pytest

from engine.cards import DECK
from gorilla_tui.plain.vocabulary import folded, word_in
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import in_language, languages, pgettext
from net.model.actions import CallGorilla, CatchLapse, SetPaused
from tests.catalogues import template
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.situations import SCENES, StagedLaptop

each_language = pytest.mark.parametrize("language", languages())


@pytest.fixture(scope="module")
def help_lines():
    lines = [text for _, text in template() if re.match(r"[a-z?]+( [\w.]+)*: ", text)]
    assert len(lines) > 45
    return lines


@each_language
def test_two_lines_share_a_word_only_if_they_do_in_english(help_lines, language):
    english, meanings = [*map(word_in, help_lines)], defaultdict(set)
    with in_language(language):
        for line, meaning in zip(help_lines, english, strict=True):
            meanings[folded(word_in(line))].add(meaning)
        meanings[folded(pgettext("a word to type", "help"))].add("help")
        of_cards = {word for card in DECK for word in folded(card_name(card)).split()}
    assert {word: each for word, each in meanings.items() if len(each) > 1} == {}
    assert of_cards & {*meanings} == set()
    assert meanings["?"] == {"?"}


def test_russian_words_need_no_latin_letter(help_lines):
    with in_language("ru"):
        assert all(re.fullmatch("[а-яё]+|[?]", word_in(line)) for line in help_lines)


@each_language
def test_its_own_word_comes_first_and_an_english_one_works_unless_it_clashes(tmp_path, language):
    wanted = {"c: catch someone who forgot to call": CatchLapse()}
    wanted |= {"g: call Gorilla!": CallGorilla(), "p: pause, or play on": SetPaused(True)}
    english = [*map(word_in, wanted)]
    with in_language(language):
        laptop = StagedLaptop(tmp_path, SCENES["turn"](0))
        taken = {folded(word_in(each.plain_help)) for each in laptop.app._commands.available}
        for (line, intent), other in zip(wanted.items(), english, strict=True):
            for word in (word_in(line), word_in(line).upper(), *({other} - taken)):
                laptop.sent.clear()
                laptop.type(word)
                assert laptop.sent == [intent], word


def test_an_english_word_can_be_typed_with_a_russian_layout_on(tmp_path):
    (laptop := StagedLaptop(tmp_path, SCENES["turn"](0))).type("с")
    assert laptop.sent == [CatchLapse()]


@each_language
def test_in_a_race_the_languages_own_word_calls(tmp_path, language):
    game = Evening().arrange(turn=1, seat0="blue lion", seat1="red gorilla,joker")
    with in_language(language):
        laptop = StagedLaptop(tmp_path, game.play("red gorilla").scene())
        laptop.type(word_in("g: call Gorilla!"))
    assert laptop.sent == [CallGorilla()]


def test_a_russian_word_that_does_nothing_here_is_not_taken_for_its_keys(tmp_path):
    with in_language("ru"):
        laptop = StagedLaptop(tmp_path, SCENES["lobby"](0))
        laptop.type(word_in("g: call Gorilla!"))
    assert laptop.state.settings.values.sound
