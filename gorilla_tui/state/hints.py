"""Help for a player who can't read: which button the page points at, and what it says aloud."""

from engine.rules import CATCH_GRACE
from engine.view import View
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.player import Player
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.ways_to_play import rules_explanation
from gorilla_tui.text.language import _

IDLE = 4.0  # This many seconds into a young child's turn, a pointing hand shows what to touch.


def pointed_at(player: Player, view: View, render_time: RenderTime) -> str | None:
    """Return the id of the control to point at, "slap" for a slap, or None for no hint."""
    move = f"card {view.playable[0]}" if view.playable else "draw"
    if practice_round := player.practice_round:
        if practice_round.passed:
            next_game = "together" if player.invitation.stands else "play alone"
            return next_game if practice_round.finished else None
        return move if practice_round.lesson.control == "card" else practice_round.lesson.control
    idle_at = player.table.turn_came_at + IDLE
    return move if _child_must_move(player, view) and not render_time.before(idle_at) else None


def first_step(player: Player) -> str | None:
    """Return the id of the control to point at on a phone's start screen.

    A young child is pointed to Learn if they are new and have left no game, and else to a game.
    """
    if not player.is_young:
        return None
    if player.is_beginner and not player.has_recent_game_alone():
        return "learn"
    return "together" if player.invitation.has_seat else "alone"


def seats_to_catch(player: Player, view: View, render_time: RenderTime) -> list[int]:
    """Return the seats to point out as having forgotten to call.

    A seat is left out while its player still has time to call, since the host would refuse that
    catch and make the catcher wait. A lesson has no host, and no such time.
    """
    if player.practice_round:
        return list(view.lapsed)
    lapses = player.table.lapsed_since.items()
    return [seat for seat, since in lapses if not render_time.before(since + CATCH_GRACE)]


def warns_of_early_slap(player: Player, render_time: RenderTime) -> bool:
    """Whether a lesson shows the picture that tells the learner to keep their hand still."""
    practice_round = player.practice_round
    if practice_round is None or practice_round.passed:
        return False
    is_stuck = render_time.before(player.table.scene.jammed_until)
    return is_stuck or practice_round.is_correcting_early_slap


def spoken_prompt(player: Player, view: View) -> str:
    """Return the words that the page says aloud to a young child, or "" for silence."""
    if not _child_must_move(player, view):
        return rules_explanation(player.table) if player.is_young and not view.turns else ""
    return _("Your turn!") if view.playable else _("Nothing fits: draw a card!")


def _child_must_move(player: Player, view: View) -> bool:
    can_move = not (player.table.stepped_away or interruption(player.table))
    return player.is_young and view.my_turn and can_move
