import pytest
from msgspec.structs import replace

from net.model import seating
from net.model.member import Member
from net.model.restoring import caught_up, leads_to, restored
from net.model.table import Match, Phase, Score, Table
from tests.changing import table_with

ANA, BEN = (Member(id=f"{n:016x}", name=name) for n, name in enumerate(("Ana", "Ben")))
FIRST, SECOND = "a" * 16, "b" * 16


def saved(games=1, **fields):
    table = Table(id=FIRST, name=None, host=ANA.id, scores=(Score("Ben", games, games),))
    table = table_with(table, **fields)
    return seating.admitted(seating.admitted(table, ANA, False), BEN, False)


def restored_by_ana(**fields):
    return seating.admitted(restored(saved(**fields), SECOND, ANA.id), ANA, False)


def test_a_restored_table_has_a_new_id_and_waits_for_its_people():
    table = restored(restored(saved(locked=True), SECOND, ANA.id), "c" * 16, ANA.id)
    assert (table.id, table.origin, table.people) == ("c" * 16, FIRST, ())
    assert {member.name for member in table.departed} == {"Ana", "Ben"}
    assert table.options.locked and not table.keeps_newcomers_out


def test_a_later_copy_brings_its_scores_and_match_and_unseats_nobody():
    later = saved(games=2, match=Match(3, ("Ben",)))
    table = caught_up(restored_by_ana(match=Match(3)), later)
    assert (table.id, table.scores, table.match) == (SECOND, later.scores, later.match)
    assert [member.name for member in table.people] == ["Ana"]


def test_of_two_copies_with_the_same_games_the_later_revised_one_counts():
    table = restored_by_ana(revision=4)
    assert caught_up(table, saved(youngest=BEN.id, revision=5)).youngest == BEN.id
    assert caught_up(table, saved(youngest=BEN.id, revision=4)) == table


@pytest.mark.parametrize(
    "copy",
    [
        saved(games=0, revision=9),
        replace(saved(games=2), id="f" * 16),
        replace(saved(), scores=(Score("Ben", games=1, wins=5),)),
        replace(saved(games=2), seats=(replace(BEN, bot="normal"),) * 2),
    ],
    ids=["earlier", "another table's", "impossible scores", "one seat twice"],
)
def test_any_other_copy_changes_nothing(copy):
    assert caught_up(table := restored_by_ana(), copy) == table


def test_only_a_restored_lobby_is_caught_up():
    for table in (saved(), replace(restored_by_ana(), phase=Phase.PLAYING)):
        assert caught_up(table, saved(games=2)) == table


def test_a_copy_leads_to_its_running_game_or_a_later_one_but_not_to_an_earlier_one():
    dealt = saved(games=1, commitment=b"second")
    assert leads_to(saved(games=1), dealt) and leads_to(dealt, dealt)
    assert leads_to(saved(games=0, commitment=b"first"), dealt)
    assert not leads_to(saved(games=2), dealt)
    assert not leads_to(replace(saved(games=1), id=SECOND), dealt)
