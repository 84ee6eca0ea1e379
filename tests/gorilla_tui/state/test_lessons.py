import pytest

from engine.cards import Card
from engine.events import Raced
from engine.game import Need
from gorilla_tui.state.lessons import LESSONS, PracticeRound
from net.api.intents import GorillaPainted, SetProfile, SlapKey
from net.api.scene import GameEvents
from net.model.actions import PlayCard
from net.race.slap_key import JAM

SLAP_LESSON = [lesson.control for lesson in LESSONS].index("slap")


class Pupil:
    def __init__(self, lesson=SLAP_LESSON):
        self.races = []
        self.practice_round = PracticeRound(SetProfile("Ana"), self._hear, lambda: 0.0)
        self.practice_round.start(lesson)

    def see_gorilla(self, at):
        self.practice_round.wake()
        self.practice_round.do(GorillaPainted(self.scene.gorilla.race, at))

    def press(self, *times):
        for at in times:
            self.practice_round.do(SlapKey(at))

    def _hear(self, scene, notifications):
        self.scene = scene
        events = (
            event for item in notifications if isinstance(item, GameEvents) for event in item.events
        )
        self.races += [event for event in events if isinstance(event, Raced)]


def test_a_slap_is_timed_from_the_paint():
    pupil = Pupil()
    pupil.see_gorilla(10)
    pupil.press(10.4)
    assert pupil.races == [Raced(1, (400.0, 2600.0, None), (0, 1))]
    assert pupil.practice_round.passed


def test_a_repeat_after_a_good_slap_does_not_jam_the_hand():
    pupil = Pupil()
    pupil.see_gorilla(10)
    pupil.press(10.4, 10.9, 11.0)
    assert (pupil.scene.jammed_until, len(pupil.races)) == (0, 1)


def test_a_slap_with_no_gorilla_jams_the_hand():
    pupil = Pupil()
    pupil.press(5)
    assert pupil.scene.jammed_until == 5 + JAM


def test_a_hand_jammed_at_the_reveal_stays_so_for_a_second():
    pupil = Pupil()
    pupil.press(9.5)
    pupil.see_gorilla(10)
    assert pupil.scene.jammed_until == 10 + JAM
    pupil.press(10.8)
    assert pupil.races == []
    pupil.press(12)
    assert pupil.races[0].times_ms[0] == 2000


@pytest.mark.parametrize("gap", [0.05, 0.3, 0.9])
def test_a_learner_who_keeps_tapping_loses_once_is_told_why_and_then_passes(gap):
    pupil, told = Pupil(), []
    for gorilla_at in (10, 20):
        told.append(pupil.practice_round.words({}))
        pupil.press(*(gorilla_at - gap * n for n in (3, 2, 1)))
        pupil.see_gorilla(gorilla_at)
        pupil.press(*(gorilla_at + gap * n for n in range(1, int(3 / gap))))
        while not (pupil.practice_round.passed or pupil.scene.view.need is Need.MATCH):
            pupil.practice_round.wake()
    assert [race.loser for race in pupil.races] == [0, 1]
    assert [text.startswith("Too early!") for text in told] == [False, True]


def test_a_learner_who_was_only_slow_is_not_told_that_they_were_early():
    pupil = Pupil()
    pupil.press(5)
    pupil.see_gorilla(10)
    pupil.practice_round.wake()
    assert not pupil.practice_round.is_correcting_early_slap


def test_slapping_your_own_gorilla_does_nothing():
    pupil = Pupil(SLAP_LESSON - 1)
    pupil.practice_round.do(PlayCard(Card.named("blue gorilla"), pupil.scene.view.turns))
    pupil.press(5)
    assert (pupil.scene.jammed_until, pupil.races) == (0, [])
    pupil.practice_round.wake()
    assert pupil.races == [Raced(2, (None, 1400.0, 2600.0), (1, 2))]


def test_a_second_try_is_timed_from_its_own_gorilla():
    pupil = Pupil()
    pupil.see_gorilla(10)
    pupil.practice_round.wake()
    assert not pupil.practice_round.passed
    pupil.practice_round.wake()
    pupil.see_gorilla(30)
    pupil.press(30.5)
    assert [race.times_ms[0] for race in pupil.races] == [None, 500]
