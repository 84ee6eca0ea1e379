"""`gorilla-tui doctor`: why can't we see each other?"""

import json
import sys
from argparse import Namespace

from gorilla_tui.commands import Failure
from gorilla_tui.commands.output import say
from gorilla_tui.doctor.advice import for_phones
from gorilla_tui.doctor.diagnosis import Verdict, diagnose
from gorilla_tui.text.language import _
from net.runtime.adapters import adapters


def run(arguments: Namespace) -> None:
    if arguments.interface and not adapters(arguments.interface):
        line = _("{address} is not an address of this laptop. Check --interface.")
        raise Failure(line.format(address=arguments.interface))
    diagnosis = diagnose(arguments.join, arguments.interface)
    advice = diagnosis.advice
    if diagnosis.verdict is Verdict.OK:  # so it may be a phone that is in trouble
        advice = " ".join((advice, *map(_, for_phones(sys.platform))))
    if arguments.json:
        say(json.dumps({"verdict": diagnosis.verdict, "advice": advice}))
    else:
        say(f"{diagnosis.verdict}: {advice}")
