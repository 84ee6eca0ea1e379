"""Works out what to show after a game: the winner and the scores."""

from typing import NamedTuple

from engine.cards import Figure
from engine.events import Caught, Played, Raced, Won
from engine.view import View
from gorilla_tui.state.journey import level_won, next_stop
from gorilla_tui.state.player import Player
from gorilla_tui.state.seat_summary import match_stars
from gorilla_tui.state.solo_levels import TOP_LEVEL, level_name
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext, pgettext
from net.api.intents import PlaySolo
from net.api.scene import Scene
from net.model.actions import Deal
from net.model.faces import face_for, face_of
from net.model.table import Score, Table


class ResultHeadline(NamedTuple):
    """What the result screen says about the game that has just been won."""

    winner: str
    face: Figure
    text: str
    winners_face: Figure
    champion: bool  # True if this win has also won the match.
    # Kind words for a young child who lost. When they are given, `face` and `text` are about that
    # child, and not about the winner.
    praise: str = ""


def victory(state: TableState, view: View) -> ResultHeadline:
    table, bot = state.scene.table, state.scene.bot_won
    winner = bot or state.seats[view.turn].name
    face = face_for(bot, None) if bot else state.faces[view.turn]
    if view.seat is not None and viewer_is_child(state) and (bot or view.turn != view.seat):
        text = _("Well played, {name}!").format(name=state.seats[view.seat].name)
        return ResultHeadline(
            winner, state.faces[view.seat], text, face, False, _praise(state, view)
        )
    if champion := table is not None and table.match.champion is not None:
        text = _("{name} is the champion!").format(name=winner)
    elif (level := level_won(state.scene)) == TOP_LEVEL:
        text = _("{name} has won the last stop!").format(name=winner)
    elif level:
        text = _("You win, {name}!").format(name=winner) + f" · {level_name(level)}"
    elif view.turn == view.seat and not (bot or view.hand):
        text = _("You win, {name}!").format(name=winner)
    else:
        text = state.commentary(Won(view.turn, cards_left=view.counts[view.turn]))
    return ResultHeadline(winner, face, text, face, champion)


def viewer_is_child(state: TableState) -> bool:
    """Return whether this screen's player is a young child, who is shown no times or lost races."""
    return bool(state.me and state.me.child)


def _praise(state: TableState, view: View) -> str:
    """Return the best true thing that can be said to a young child who lost the game."""
    events, seat = state.effects.events, view.seat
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


def published_seed(scene: Scene) -> bytes | None:
    """Return the seed of the last game, which the host publishes when the game ends."""
    ends = scene.table.game_ends if scene.table else ()
    return next((end.seed for end in ends if scene.setup and end.game == scene.setup.id), None)


def whole_story(state: TableState) -> list[str]:
    """Tell the last game from its deal to its win, for the front ends with no replay viewer."""
    seat = state.scene.view.seat if state.scene.view else None
    return [words.own_draw(event, seat) or text for _number, event, text in state.story(0)]


def next_game(player: Player) -> tuple[str, Deal | PlaySolo]:
    """Return the label and the intent of the main button on the result screen."""
    scene = player.table.scene
    if scene.table and scene.table.match.champion:
        return _("New match"), Deal()
    if stop := next_stop(player.person, scene):
        return _("Next stop"), player.game_alone(stop.level)
    if scene.table and scene.table.match.to:
        return _("Next game"), Deal()
    return _("Play again"), Deal()


def progress(table: Table, score: Score, most: int, gap: str = " ") -> str:
    """Show a player's wins as stars.

    In a match, a circle stands for each win that is still needed. Otherwise the number of wins is
    followed by up to `most` stars.
    """
    if not table.match.to:
        return f"{score.wins:<2} {'★' * min(score.wins, most)}"
    return gap.join(match_stars(table.match, score.id))


def wins_heading(table: Table) -> str:
    if not table.match.to:
        return pgettext("column heading", "Wins")
    # Translators: heading of a column: the wins that a match takes.
    return _("First to {wins}").format(wins=table.match.to)


def faces_by_name(state: TableState, table: Table) -> dict[str, Figure]:
    """Return the animal of everyone who is seated, or who played the last game."""
    return {member.name: face_of(member) for member in table.seats + state.seats}


def scoreboard(table: Table, winner: str, room: int) -> list[tuple[Score, bool]]:
    """List up to `room` scores, best first, each with whether its player is still at the table.

    If there are too many scores, those of players who have left are dropped first.
    """
    here = {member.score_id for member in table.seats}
    here |= {score.id for score in table.scores if score.name == winner}
    newcomers = [
        Score(m.name, id=m.score_id) for m in table.seats if not table.score_of(m.score_id)
    ]
    scores = [*table.scores, *newcomers]
    kept = sorted(scores, key=lambda score: (score.id not in here, -score.wins))[:room]
    kept.sort(key=lambda s: (-table.match.winners.count(s.id), -s.wins, s.races_lost))
    return [(score, score.id in here) for score in kept]
