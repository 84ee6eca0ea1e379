"""Plays a finished game again from its seed, and checks that the host ran the game honestly."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Event
from engine.game import Need
from engine.moves import IllegalMove, Move
from engine.replay import Step, moves_behind, replay
from engine.rules import deal
from engine.view import seen_by
from gorilla_tui.storage import savefile
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.text.language import _
from net.model.audit import digest_of_events
from net.model.log import Finished
from net.model.shares import commitment_to, share_of
from net.model.table import Setup


class Replay(Struct, frozen=True, kw_only=True):
    """A finished game with every hand visible, step by step, and the result of checking it."""

    setup: Setup
    saved_at: float = 0.0  # In seconds since the epoch, for a game that was read from a file.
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
    played = _played_again(log.setup, log.moves, log.ending, log.seat)
    seed = log.ending.seed
    has_true_shares = all(share_of(seed, seat) == share for seat, share in log.shares.items())
    return replace(
        played, saved_at=savefile.stamp_of(path).at, honest=played.honest and has_true_shares
    )


def from_events(
    setup: Setup, events: Sequence[Event], seed: bytes, seat: int | None, bot_won: str | None
) -> Replay:
    """Replay a game from the events that `seat` was shown, and the seed that the host published.

    This needs no file, so it also serves a spectator, and a laptop whose disk is full.
    """
    ending = Finished(seed, digest_of_events(b"", events), bot_won)
    return _played_again(setup, [*moves_behind(events)], ending, seat)


def _played_again(
    setup: Setup, moves: Sequence[Move], ending: Finished, seat: int | None
) -> Replay:
    steps = [Step(*deal(ending.seed, len(setup.seats), setup.first, setup.rules))]
    with suppress(IllegalMove):
        for step in replay(steps[0].game, moves):
            steps.append(step)
    seen = (seen_by(event, seat) for step in steps for event in step.events)
    honest = (
        commitment_to(ending.seed) == setup.commitment
        and len(steps) == len(moves) + 1
        and steps[-1].game.need is Need.NOTHING
        and digest_of_events(b"", seen) == ending.events_digest
    )
    return Replay(setup=setup, steps=tuple(steps), honest=honest, bot_won=ending.bot_won)
