"""Formats numbers with units, dates and lists as the player's language writes them."""

import time
from collections.abc import Sequence

from gorilla_tui.text.language import _, pgettext


def seconds(count: int) -> str:
    return pgettext("seconds", "{count} s").format(count=count)


def milliseconds(count: float) -> str:
    return pgettext("milliseconds", "{count} ms").format(count=round(count))


def percent(count: int) -> str:
    return _("{count}%").format(count=count)


def date(when: float) -> str:
    # Translators: for strftime. Use numbers only, such as %d/%m: %b is always in English.
    return time.strftime(_("%b %d, %H:%M"), time.localtime(when))


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])
