from net.race.slap_key import SlapKeyState


def test_a_slap_with_no_gorilla_jams_the_hand_and_each_press_renews_it():
    hand = SlapKeyState()
    assert (hand.press(5.0), hand.jammed_until) == (None, 6.0)
    assert (hand.press(5.9), hand.jammed_until) == (None, 6.9)


def test_a_hand_jammed_at_the_reveal_stays_so_for_a_second():
    hand = SlapKeyState()
    hand.press(5.0)
    hand.gorilla_painted(5.9)
    assert hand.jammed_until == 6.9
    assert hand.press(7.0) == 5.9


def test_repeats_after_your_own_slap_do_nothing_but_holding_on_loses_the_next_race():
    hand = SlapKeyState()
    hand.gorilla_painted(1.0)
    assert hand.press(1.3) == 1.0
    hand.gorilla_gone()
    assert [hand.press(at) for at in (1.8, 2.2, 2.6)] == [None] * 3
    assert hand.jammed_until == 0
    hand.gorilla_painted(2.7)
    assert hand.press(2.75) is None
