"""Plays a finished game again from its seed, and checks that the host ran the game honestly."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from engine.game import Need
from engine.moves import IllegalMove
from engine.replay import Step, replay
from engine.rules import deal
from engine.view import seen_by
from gorilla_tui.storage import savefile
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.text.language import _
from net.model.audit import digest_of_events
from net.model.shares import commitment_to, share_of
from net.model.table import Setup


class Replay(Struct, frozen=True, kw_only=True):
    """A finished game with every hand visible, step by step, and the result of checking it."""

    setup: Setup
    saved_at: float  # In seconds since the epoch.
    steps: tuple[Step, ...]  # The deal and each move, up to any move that is illegal.
    honest: bool  # The seed fits the commitment, and gives exactly the game that this laptop saw.
    # The name of the stand-in, if it won for a player who was not there.
    bot_won: str | None = None


def load(path: Path) -> Replay:
    """Replay the saved game in this file. Raises `SaveError` if it is unreadable or unfinished."""
    try:
        log, _end = savefile.read(path)
    except OSError as error:
        message = _("Cannot read {file}: {cause}.")
        raise SaveError(message.format(file=path, cause=error.strerror)) from None
    if log.ending is None:
        message = _("{file} is an unfinished game: its hands stay secret until someone wins.")
        raise SaveError(message.format(file=path))
    setup, seed, moves = log.setup, log.ending.seed, log.moves
    steps = [Step(*deal(seed, len(setup.seats), setup.first, setup.rules))]
    with suppress(IllegalMove):
        for step in replay(steps[0].game, moves):
            steps.append(step)
    seen = (seen_by(event, log.seat) for step in steps for event in step.events)
    honest = (
        commitment_to(seed) == setup.commitment
        and all(share_of(seed, seat) == share for seat, share in log.shares.items())
        and len(steps) == len(moves) + 1
        and steps[-1].game.need is Need.NOTHING
        and digest_of_events(b"", seen) == log.ending.events_digest
    )
    return Replay(
        setup=setup,
        saved_at=savefile.stamp_of(path).at,
        steps=tuple(steps),
        honest=honest,
        bot_won=log.ending.bot_won,
    )
