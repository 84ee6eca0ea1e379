"""`gorilla-tui doctor`: why can't we see each other?"""

import json
from argparse import Namespace

from gorilla_tui.commands import Failure
from gorilla_tui.commands.output import say
from gorilla_tui.doctor.diagnosis import diagnose
from gorilla_tui.text.language import _
from net.runtime.adapters import adapters


def run(arguments: Namespace) -> None:
    if arguments.interface and not adapters(arguments.interface):
        line = _("{address} is not an address of this laptop. Check --interface.")
        raise Failure(line.format(address=arguments.interface))
    diagnosis = diagnose(arguments.join, arguments.interface)
    if arguments.json:
        say(json.dumps({"verdict": diagnosis.verdict, "advice": diagnosis.advice}))
    else:
        say(f"{diagnosis.verdict}: {diagnosis.advice}")
