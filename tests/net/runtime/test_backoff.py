from itertools import pairwise

from net.runtime.backoff import Backoff


def ask(backoff, times, lateness=0.0):
    asked = []
    for _ in range(times):
        asked.append(max(0.0, backoff.due) + lateness)
        backoff.asked(asked[-1])
    return asked


def test_the_wait_doubles_from_a_second_to_an_hour():
    asked = ask(Backoff(), 16)
    assert asked[:7] == [0, 1, 3, 7, 15, 31, 63]
    assert asked[-1] - asked[-2] == 3600


def test_the_wait_at_least_doubles_after_a_question_that_was_late():
    waits = [b - a for a, b in pairwise(ask(Backoff(), 6, lateness=0.3))]
    assert all(wait >= 2 * before for before, wait in pairwise(waits))


def test_a_fresh_round_starts_a_second_after_the_last_question_at_the_soonest():
    backoff = Backoff()
    assert ask(backoff, 5)[-1] == 15
    backoff.restart()
    assert ask(backoff, 3) == [16, 17, 19]


def test_the_answer_to_a_first_question_does_not_start_another_round():
    backoff = Backoff()
    ask(backoff, 1)
    backoff.restart()
    assert ask(backoff, 2) == [1, 3]
