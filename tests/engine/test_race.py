from engine.moves import Race
from engine.race import local_race_result, race_result


def test_a_head_start_is_taken_off_before_the_loser_is_named():
    assert race_result([1, 2], {1: 0.3, 2: 0.7}, [0, 0, 500]) == Race(
        1, (None, 300.0, 200.0), (1, 2)
    )


def test_a_head_start_does_not_put_off_the_deadline():
    assert race_result([1, 2], {1: 2.9, 2: 3.1}, [0, 0, 500]) == Race(2, (None, 2900.0, None), (1,))


def test_with_no_network_slaps_arrive_in_order_of_speed():
    assert local_race_result([2, 0], {2: 0.5, 0: 0.25}) == Race(2, (250.0, None, 500.0), (0, 2))
