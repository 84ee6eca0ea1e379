"""Which errors end the app, and what may be said of them."""

import traceback

_OURS = ("engine", "net", "gorilla_tui")


def is_a_strangers_fault(error: BaseException) -> bool:
    """zeroconf parses packets in the loop's callbacks, where a bad one can raise.

    It also calls us back, so the fault is with whichever of us was entered last."""
    modules = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__))
    packages = (module.partition(".")[0] for module in modules)
    return [name for name in packages if name in (*_OURS, "zeroconf")][-1:] == ["zeroconf"]


def crash_report(error: BaseException | None) -> str:
    """Neither values nor the error's own words: either could hold the seed."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__ if error else ""
