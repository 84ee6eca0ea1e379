"""`gorilla-tui doctor`: prints why laptops cannot see each other, and what to do about it."""

import json
import sys
from argparse import Namespace

from gorilla_tui.commands import CommandFailure
from gorilla_tui.commands.output import say
from gorilla_tui.doctor.advice import phone_advice
from gorilla_tui.doctor.diagnosis import diagnose
from gorilla_tui.text.language import _
from gorilla_tui.text.words import labelled
from net.runtime.adapters import adapters


def run(arguments: Namespace) -> None:
    if arguments.interface and not adapters(arguments.interface):
        line = _("{address} is not an address of this laptop. Check --interface.")
        raise CommandFailure(line.format(address=arguments.interface))
    diagnosis = diagnose(arguments.join, arguments.interface)
    advice = diagnosis.advice
    if diagnosis.reached_only_itself:
        advice += " " + labelled(_("If a phone can't connect"), phone_advice(sys.platform))
    if arguments.json:
        say(json.dumps({"verdict": diagnosis.verdict, "advice": advice}))
    else:
        say(f"{diagnosis.verdict}: {advice}")
