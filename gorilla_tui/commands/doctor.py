"""`gorilla-tui doctor`: why can't we see each other?"""

import json
from argparse import Namespace

from gorilla_tui.doctor import diagnose


def run(arguments: Namespace) -> None:
    diagnosis = diagnose(arguments.join, arguments.interface)
    if arguments.json:
        print(json.dumps({"verdict": diagnosis.verdict, "advice": diagnosis.advice}))
    else:
        print(f"{diagnosis.verdict}: {diagnosis.advice}")
