"""Help for someone who can't read: what to point at, and what to say aloud."""

from engine.view import View
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.ways_to_play import explanation
from gorilla_tui.text.language import _

IDLE = 4.0  # seconds of a young child's turn, after which a hand shows what to touch


def pointed_at(player: Player, view: View, render_time: RenderTime) -> str | None:
    """The id of a control, or "slap"."""
    move = f"card {view.playable[0]}" if view.playable else "draw"
    if practice_round := player.practice_round:
        if practice_round.passed:
            return "play alone" if practice_round.finished else None
        return move if practice_round.lesson.control == "card" else practice_round.lesson.control
    is_idle = _must_move(player, view) and not render_time.before(player.table.turn_came_at + IDLE)
    return move if is_idle else None


def first_step(player: Player) -> str | None:
    """On the first screen of a young child who has never finished a game."""
    is_new = player.is_young and player.score is None
    return "learn" if is_new and not player.may_sit_down else None


def spoken_prompt(player: Player, view: View) -> str:
    if not _must_move(player, view):
        return explanation(player.table) if player.is_young and not view.turns else ""
    return _("Your turn!") if view.playable else _("Nothing fits: draw a card!")


def _must_move(player: Player, view: View) -> bool:
    is_free = not (player.table.stepped_away or interruption(player.table))
    return player.is_young and view.my_turn and is_free
