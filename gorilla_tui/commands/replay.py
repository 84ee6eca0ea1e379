"""`gorilla-tui replay`: prints a finished game."""

from argparse import Namespace
from pathlib import Path

from gorilla_tui.commands import CommandFailure
from gorilla_tui.commands.output import say
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.storage.replay import load
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.language import _


def run(arguments: Namespace) -> None:
    path = Path(arguments.file) if arguments.file else next(iter(Saves().finished()), None)
    if path is None:
        raise CommandFailure(_("No game has been finished on this laptop yet."))
    try:
        replay = load(path)
    except SaveError as error:
        raise CommandFailure(str(error)) from None
    events = (event for step in replay.steps for event in step.events)
    names = [member.name for member in replay.setup.seats]
    say("\n".join(event_lines(events, names, arguments.json, replay.bot_won, replay.setup.rules)))
    if not replay.honest:
        line = _(
            "The cards in {file} are not those that were dealt: it was changed, or someone cheated."
        )
        raise CommandFailure(line.format(file=path))
