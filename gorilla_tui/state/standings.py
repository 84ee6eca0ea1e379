"""The standings: who has won the most games today, this week and over all time."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.cards import Figure
from gorilla_tui.storage.people import People
from gorilla_tui.storage.standings import StandingsTotals
from gorilla_tui.text import words
from gorilla_tui.text.language import _, pgettext
from net.model.faces import face_for, face_of
from net.model.member import Member
from net.model.names import name_key, with_numbers
from net.model.scores import summed
from net.model.table import Score, Table


class StandingsPeriod(NamedTuple):
    """The standings over one span of time, such as today or this week."""

    title: str
    scores: list[Score]  # The player with the most wins comes first.
    faces: dict[str, Figure]  # The key is a score's id.

    def is_led_by(self, score: Score) -> bool:
        return 0 < score.wins == self.scores[0].wins

    def place_of(self, score: Score) -> int:
        """Return a player's place, from 1. Players with as many wins share a place."""
        return 1 + sum(other.wins > score.wins for other in self.scores)

    @property
    def podium(self) -> list[Score]:
        """The first three players who have won a game, from left to right: second, first, third."""
        winners = [score for score in self.scores if score.wins]
        return [*winners[1:2], *winners[:1], *winners[2:3]]


class StandingsRow(NamedTuple):
    """One row of the standings, which may combine several ids."""

    name: str
    ids: list[str]


def rows_of(totals: StandingsTotals, people: People) -> list[StandingsRow]:
    """Combine the stored ids into rows. People of one name share a row, unless they sat together.

    So Mia's laptop and Mia's phone make one row, and two Sams keep two. The Sam whom this laptop
    saw first keeps the plain name. A person of this laptop is shown under their present name.
    """
    persons: dict[str, StandingsRow] = {}
    for score in totals.all_time:
        id, name = (
            (known.id, known.name) if (known := people.get(score.id)) else (score.id, score.name)
        )
        persons.setdefault(id, StandingsRow(name, [])).ids.append(score.id)
    together = {*map(frozenset, totals.sat_together)}
    rows: dict[str, StandingsRow] = {}
    for name, ids in persons.values():
        for label in with_numbers(name):
            row = rows.setdefault(name_key(label), StandingsRow(label, []))
            if together.isdisjoint(frozenset((one, other)) for one in ids for other in row.ids):
                row.ids.extend(ids)
                break
    return sorted(rows.values(), key=lambda row: name_key(row.name))


def _named_as_at_table(rows: list[StandingsRow], seated: Sequence[Member]) -> list[StandingsRow]:
    """Swap the labels of people of one name, so that "Sam 2" is the table's "Sam 2" too."""
    labels = [row.name for row in rows]
    for member in seated:
        own = next((n for n, row in enumerate(rows) if member.person in row.ids), None)
        numbered = [*islice(with_numbers(member.own_name), len(rows))]
        if own is not None and member.name in labels and {member.name, labels[own]} <= {*numbered}:
            other = labels.index(member.name)
            labels[own], labels[other] = labels[other], labels[own]
    return [row._replace(name=label) for row, label in zip(rows, labels, strict=True)]


def _face_of_row(
    row: StandingsRow, totals: StandingsTotals, people: People, seated: Sequence[Member]
) -> Figure:
    """Return the animal that a row's player has at the table, on this laptop, or last played as."""
    faces = [face_of(member) for member in seated if member.person in row.ids]
    faces += (person.animal for person in map(people.get, row.ids) if person)
    last = next(filter(None, map(totals.faces.get, row.ids)), None)
    return faces[0] if faces else face_for(row.name, last)


def periods(
    totals: StandingsTotals, people: People, today: date, table: Table | None = None
) -> list[StandingsPeriod]:
    """Return the standings for today, for this week (from Monday) and for all time.

    Those who are seated at `table` have the same names and animals as they have there.
    """
    seated = table.people if table else ()
    everyone = _named_as_at_table(rows_of(totals, people), seated)
    row_of = {id: row for row in everyone for id in row.ids}
    faces = {row.ids[0]: _face_of_row(row, totals, people, seated) for row in everyone}

    def ranked(scores: Iterable[Score]) -> list[Score]:
        rows = ((score, row_of[score.id]) for score in scores if score.id in row_of)
        sums = summed(replace(score, name=row.name, id=row.ids[0]) for score, row in rows)
        return sorted(sums, key=lambda score: (-score.wins, score.games, name_key(score.name)))

    def since(first: date) -> list[Score]:
        days = (scores for day, scores in totals.days.items() if first <= day <= today)
        return ranked(score for scores in days for score in scores)

    return [
        StandingsPeriod(_("Today"), since(today), faces),
        StandingsPeriod(_("This week"), since(today - timedelta(today.weekday())), faces),
        StandingsPeriod(_("All time"), ranked(totals.all_time), faces),
    ]


def grid(period: StandingsPeriod, for_child: bool) -> list[list[str]]:
    """Return a row of headings, then a row for each player. A young child sees no slap times."""
    wins, games = pgettext("column heading", "Wins"), pgettext("column heading", "Games")
    rows = [[_("Player"), wins, games, _("Fastest\nslap")]]
    rows += ([s.name, str(s.wins), str(s.games), words.fastest(s)] for s in period.scores)
    return [row[:3] if for_child else row for row in rows]


def nobody_yet() -> str:
    return _("No games yet. It takes two people.")
