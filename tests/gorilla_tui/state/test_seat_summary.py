from gorilla_tui.state.seat_summary import match_stars
from net.model.table import Match


def test_a_match_shows_a_star_for_each_win_and_a_circle_for_each_to_go():
    match = Match(3, ("ana", "ben", "ana"))
    assert [match_stars(match, id) for id in ("ana", "ben", "zoe")] == ["★★○", "★○○", "○○○"]
    assert match_stars(Match(), "ana") == ""
