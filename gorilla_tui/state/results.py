"""How a race or a game came out, ready to be shown."""

from typing import NamedTuple

from engine.cards import Figure
from engine.events import AnyRace, Caught, Played, Raced, Won
from engine.view import View
from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at, level_name, level_of
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import _, ngettext, pgettext
from net.api.intents import PlaySolo
from net.model.actions import Deal
from net.model.faces import face_for
from net.model.table import Score, Setup, Table


class SlapResult(NamedTuple):
    label: str
    counted_ms: float | None  # after any head start, which takes it to 0 at best; None for no slap
    real_ms: float
    lost: bool
    seat: int
    won: bool  # a race for twins


class PhotoFinish(NamedTuple):
    slappers: list[SlapResult]  # the quickest first, and the loser last
    notes: list[str]

    @property
    def longest_ms(self) -> float:
        return max(1.0, *(slapper.real_ms for slapper in self.slappers))


def photo_finish(setup: Setup, race: AnyRace) -> PhotoFinish:
    times = {seat: time for seat, time in enumerate(race.times_ms) if time is not None}
    real = {seat: time + setup.seats[seat].head_start.ms for seat, time in times.items()}
    ranked = sorted(times, key=lambda seat: (times[seat], race.arrival.index(seat)))
    notes = []
    if tuple(sorted(ranked, key=real.__getitem__)) != race.arrival:
        notes.append(_("Wi-Fi delay corrected"))
    if real != times:
        notes.append(_("░ head start, taken off"))

    loser, stand_ins = (race.loser, race.stand_ins) if isinstance(race, Raced) else (None, ())

    def slapper(seat: int) -> SlapResult:
        label = setup.seats[seat].name
        label = _("{name} (bot)").format(name=label) if seat in stand_ins else label
        counted = max(times[seat], 0.0) if seat in times else None
        won = loser is None and seat == ranked[0]
        return SlapResult(label, counted, real.get(seat, 0.0), seat == loser, seat, won)

    # Everyone slaps but the gorilla's player; of several who didn't, only the loser is known.
    seats = ranked if loser is None else [*(seat for seat in ranked if seat != loser), loser]
    return PhotoFinish([*map(slapper, seats)], notes)


class Victory(NamedTuple):
    winner: str
    face: Figure
    text: str
    champion: bool  # it has won them the match
    praise: str = ""  # for a young child who lost, whose own `face` and name the rest then shows


def victory(table: TableState, view: View) -> Victory:
    at, bot = table.scene.table, table.scene.bot_won
    winner = bot or table.seats[view.turn].name
    face = face_for(bot, None) if bot else table.faces[view.turn]
    if view.seat is not None and viewer_is_child(table) and (bot or view.turn != view.seat):
        text = _("Well played, {name}!").format(name=table.seats[view.seat].name)
        return Victory(winner, table.faces[view.seat], text, False, _praise(table, view))
    if champion := at is not None and at.match.champion == winner:
        text = _("{name} is the champion!").format(name=winner)
    elif (level := _level_won(table)) == TOP_LEVEL:
        text = _("{name} has beaten every level!").format(name=winner)
    elif level:
        text = _("You win, {name}!").format(name=winner) + f" · {level_name(level)}"
    elif view.turn == view.seat and not (bot or view.hand):
        text = _("You win, {name}!").format(name=winner)
    else:
        text = table.commentary(Won(view.turn))
    return Victory(winner, face, text, champion)


def viewer_is_child(table: TableState) -> bool:
    """A young child is shown no milliseconds, and no count of races lost."""
    return bool(table.me and table.me.child)


def _praise(table: TableState, view: View) -> str:
    """The best true thing that there is to say."""
    events, seat = table.effects.events, view.seat
    races = (each for each in events if isinstance(each, Raced) and seat in each.arrival)
    if any(isinstance(each, Caught) and each.seat == seat for each in events):
        return _("You caught someone who forgot to call!")
    if len(view.hand) == 1:
        return _("You had only one card left!")
    if slaps := sum(seat != race.loser and seat not in race.stand_ins for race in races):
        text = ngettext("You slapped {count} gorilla!", "You slapped {count} gorillas!", slaps)
        return text.format(count=slaps)
    if laid := sum(isinstance(each, Played) and each.seat == seat for each in events):
        text = ngettext("You laid {count} card!", "You laid {count} cards!", laid)
        return text.format(count=laid)
    return _("You stayed to the very end!")


def _level_won(table: TableState) -> int | None:
    view = table.scene.view
    won = table.scene.solo and view is not None and view.winner == view.seat
    return level_of(table.seats) if won else None


def next_game(table: TableState) -> tuple[str, Deal | PlaySolo]:
    """What Enter does after a win, with its label."""
    at, level = table.scene.table, _level_won(table)
    if at and at.match.to:
        return _("New match") if at.match.champion else _("Play again"), Deal()
    if at and level and level < TOP_LEVEL and level == level_of(at.seats):
        return _("Next level"), game_at(level + 1, at.options.rules)
    return _("Play again"), Deal()


def progress(table: Table, score: Score, most: int, gap: str = " ") -> str:
    """In a match, a mark for each win that it takes. Otherwise the evening's wins, as stars."""
    if not table.match.to:
        return f"{score.wins:<2} {'★' * min(score.wins, most)}"
    return gap.join(("★" * table.match.winners.count(score.name)).ljust(table.match.to, "○"))


def wins_heading(table: Table) -> str:
    # Translators: heading of a column: the wins that a match takes.
    return (
        _("First to {wins}").format(wins=table.match.to)
        if table.match.to
        else pgettext("column heading", "Wins")
    )


def scoreboard(table: Table, winner: str, room: int) -> list[tuple[Score, bool]]:
    """Best first, each with whether they are still here. Without room, leavers go first."""
    here = {member.name for member in table.seats} | {winner}
    scored = {score.name for score in table.scores}
    newcomers = [Score(member.name) for member in table.seats if member.name not in scored]
    kept = sorted(
        [*table.scores, *newcomers], key=lambda score: (score.name not in here, -score.wins)
    )[:room]
    kept.sort(key=lambda s: (-table.match.winners.count(s.name), -s.wins, s.races_lost))
    return [(score, score.name in here) for score in kept]
