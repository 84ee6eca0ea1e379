"""How a race or a game came out, ready to be shown."""

from typing import NamedTuple

from engine.events import Raced, Won
from engine.view import View
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import _
from net.model.table import Score, Setup, Table


class Slapper(NamedTuple):
    label: str
    counted_ms: float | None  # after any head start; None for no slap
    real_ms: float
    lost: bool


class PhotoFinish(NamedTuple):
    slappers: list[Slapper]  # the quickest first, and the loser last
    notes: list[str]

    @property
    def longest_ms(self) -> float:
        return max(1.0, *(slapper.real_ms for slapper in self.slappers))


def photo_finish(setup: Setup, race: Raced) -> PhotoFinish:
    times = {seat: time for seat, time in enumerate(race.times_ms) if time is not None}
    real = {seat: time + setup.seats[seat].head_start_ms for seat, time in times.items()}
    ranked = sorted(times, key=lambda seat: (times[seat], race.arrival.index(seat)))
    notes = []
    if tuple(sorted(ranked, key=real.__getitem__)) != race.arrival:
        notes.append(_("Wi-Fi delay corrected"))
    if real != times:
        notes.append(_("░ head start, taken off"))

    def slapper(seat: int) -> Slapper:
        label = setup.seats[seat].name + (" (" + _("bot") + ")") * (seat in race.stand_ins)
        return Slapper(label, times.get(seat), real.get(seat, 0.0), seat == race.loser)

    # Everyone slaps but the gorilla's player; of several who didn't, only the loser is known.
    seats = [*(seat for seat in ranked if seat != race.loser), race.loser]
    return PhotoFinish([*map(slapper, seats)], notes)


def victory(table: TableState, view: View) -> tuple[str, str]:
    """The winner's name, and the words that announce it."""
    bot = table.scene.bot_won
    winner = bot or table.seats[view.turn].name
    if view.turn == view.seat and not bot:
        return winner, _("You win, {name}!").format(name=winner)
    return winner, table.commentary(Won(view.turn))


def scoreboard(table: Table, winner: str, room: int) -> list[tuple[Score, bool]]:
    """Best first, each with whether they are still here. Those who left give up their rows."""
    here = {member.name for member in table.seats} | {winner}
    kept = sorted(table.scores, key=lambda score: (score.name not in here, -score.wins))[:room]
    kept.sort(key=lambda score: (-score.wins, score.races_lost))
    return [(score, score.name in here) for score in kept]
