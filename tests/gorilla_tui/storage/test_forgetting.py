"""Forgetting a person, with real files."""

import pytest
from msgspec.structs import replace

from gorilla_tui.state.laptop_people import adopt, person_called
from gorilla_tui.storage.forgetting import forget
from gorilla_tui.storage.games_alone import GamesAlone
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import StandingsFile


class Laptop:
    """It knows Ben, whose records of a game are given, and Mei."""

    def __init__(self, folder, records):
        self.people, self.saves = open_people(folder), Saves(folder)
        self.standings, self.records = StandingsFile(folder), records
        self.ben, self.mei = (person_called(name, self.people) for name in ("Ben", "Mei"))
        self.people.change(self.ben.id, old_ids=(records[0].person,))
        self.ben = self.people.get(self.ben.id)

    def save(self, owner, solo, finished, saves=None):
        opened, *later = self.records
        number = len([*self.saves.folder.rglob("*-*.*")]) + 1
        setup = replace(opened.setup, id=f"{number:016x}")
        opened = replace(opened, setup=setup, person=owner.id, solo=solo)
        log = (saves or self.saves).create(opened)
        for record in later if finished else later[:-1]:
            log.keep(record)
        log.close()

    def forget(self, person):
        forget(person, self.people, self.standings, self.saves)


@pytest.fixture
def laptop(tmp_path, records):
    return Laptop(tmp_path, records)


def test_their_games_alone_and_their_standings_go_and_games_with_others_stay(laptop):
    for finished in (True, False):
        laptop.save(laptop.ben, solo=True, finished=finished)
    laptop.save(laptop.mei, solo=True, finished=False)
    laptop.save(laptop.ben, solo=False, finished=True)
    laptop.forget(laptop.ben)
    (standings := StandingsFile(laptop.saves.folder)).count_saved_games()
    assert [score.name for score in standings.contents.all_time] == ["Ana", "Zoé"]
    assert [game.offered.person for game in laptop.saves.unfinished()] == [laptop.mei.id]
    assert (len(laptop.saves.finished()), laptop.people.get(laptop.ben.id)) == (1, None)


@pytest.mark.parametrize("on_a_phone", [False, True])
def test_it_is_refused_while_they_hold_cards_at_a_table(laptop, on_a_phone):
    laptop.save(laptop.mei if on_a_phone else laptop.ben, solo=False, finished=False)
    if on_a_phone:
        phone = Saves(laptop.saves.folder / "phones" / "0" / laptop.ben.id)
        laptop.save(laptop.ben, solo=False, finished=False, saves=phone)
    with pytest.raises(ValueError, match="Ben still holds cards"):
        laptop.forget(laptop.ben)
    assert laptop.people.get(laptop.ben.id)


def test_a_phones_share_of_a_game_that_has_ended_does_not_prevent_it(laptop):
    phone = Saves(laptop.saves.folder / "phones" / "0" / laptop.ben.id)
    laptop.save(laptop.ben, solo=False, finished=False, saves=phone)
    laptop.forget(laptop.ben)
    assert not phone.folder.exists()


def test_a_phone_lists_only_its_persons_games_alone_and_keeps_none_that_is_finished(laptop):
    own = GamesAlone(laptop.saves, laptop.ben.at_tables().owns)
    laptop.save(laptop.ben, solo=True, finished=True, saves=own)
    for owner, solo in ((laptop.mei, True), (laptop.ben, False), (laptop.ben, True)):
        laptop.save(owner, solo, finished=False)
    assert [(g.offered.person, g.offered.solo) for g in own.unfinished()] == [(laptop.ben.id, True)]
    assert laptop.saves.finished() == []


def test_one_persons_many_games_alone_push_out_nobody_elses(laptop):
    laptop.save(laptop.mei, solo=True, finished=False)
    for _ in range(12):
        laptop.save(laptop.ben, solo=True, finished=False)
    assert laptop.mei.id in [game.offered.person for game in laptop.saves.unfinished()]


def test_a_game_is_still_its_players_after_the_list_of_people_was_lost(laptop, tmp_path):
    laptop.save(laptop.ben, solo=False, finished=False)
    people, games = open_people(tmp_path / "new"), [g.offered for g in laptop.saves.unfinished()]
    mei, ben = (adopt(people, person_called(name, people), games) for name in ("Mei", "ben"))
    assert [each.at_tables().owns(games[0].person) for each in (mei, ben)] == [False, True]
