"""Whoever is still at the table is offered a way to the next deal within a minute.

Things go wrong for everyone else, who then touch nothing. One person uses only their own controls.
"""

from gorilla_tui.state.advice import notice
from gorilla_tui.state.controls import controls_for, use
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.screen_kind import ScreenKind, screen_kind_of
from net.api.intents import Leave
from net.model import actions
from tests.simulator.household import Browser

WITHIN = 60  # seconds
PRESS_GAP = 1.0
# These are tried in turn, and the first that the screen offers is used.
CONTROLS = ("come back", "go on", "sit", "agree", "yes stop", "stop", "deal", "together")


class Stuck(AssertionError):
    pass


def player_at(screen):
    return (screen.phone if isinstance(screen, Browser) else screen).player


def go_wrong(screen, survivor, rng):
    """Returns what has happened to that screen."""
    is_a_phone, player = isinstance(screen, Browser), player_at(screen)
    serves_the_survivor = getattr(survivor, "laptop", None) is screen
    troubles = {
        "walks off": lambda: None,
        "is a child": lambda: player.change(child=True),
        "steps away": lambda: player.do(actions.StepAway(True)),
        "pauses": lambda: player.do(actions.SetPaused(True)),
        "asks to stop": lambda: player.do(actions.StopGame()),
    }
    if not serves_the_survivor:
        troubles["leaves"] = lambda: player.do(Leave())
        troubles["sleeps"] = screen.sleep if is_a_phone else screen.close_lid
        troubles["dies"] = screen.sleep if is_a_phone else screen.lose_power
    troubles[name := rng.choice([*troubles])]()
    return name


def reach_the_next_deal(screen, network):
    """Raises `Stuck` unless the screen's player gets a hand of a new game in time."""
    table, start, used = screen.scene.table, network.time, []
    old_game = table and table.commitment
    while not _has_a_new_hand(screen.scene, old_game):
        if network.time - start > WITHIN:
            scene, kind = screen.scene, _kind_of(player_at(screen))
            where = f"{type(screen).__name__} at {kind}, {scene.waiting or scene.reconnecting}"
            raise Stuck(f"no deal after {[*dict.fromkeys(used)]}, for a {where}")
        used.append(_press_something(screen, gave_it_time=len(used) % 5 == 4))
        network.run(PRESS_GAP)


def _has_a_new_hand(scene, old_game):
    is_new = scene.table and scene.table.commitment not in (None, old_game)
    return is_new and scene.view and scene.view.seat is not None


def _kind_of(player):
    return screen_kind_of(player.table, RenderTime(player.clock()), animated=False)


def _press_something(screen, gave_it_time):
    player = player_at(screen)
    kind = _kind_of(player)
    if kind is ScreenKind.HOME and not isinstance(screen, Browser):
        row = next((row for row in screen.home if row.id == "open"), screen.home[0])
        return use(row.opens.find("yes open") if row.opens else row, player)
    offered, question = controls_for(kind, player), notice(player.table, player.clock())
    hidden = {each.id for each in offered.replies if not (question and question.reply == each.id)}
    # A spectator whose table has gone waits for another, unless they go back and ask to play.
    is_watching = not isinstance(screen, Browser) or getattr(screen.phone.state, "watch", False)
    has_no_table = player.table.scene.table is None and is_watching and gave_it_time
    for control in filter(
        None, map(offered.find, ["yes leave", "leave"] if has_no_table else CONTROLS)
    ):
        if control.does and not (control.disabled or control.id in hidden - {"together"}):
            use(control, player)
            return control.id
    return None
