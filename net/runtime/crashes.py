"""Decides which errors on the network thread end the app, and words the report of a crash."""

import traceback

_OUR_PACKAGES = ("engine", "net", "gorilla_tui")


def is_zeroconfs_fault(error: BaseException) -> bool:
    """Whether the error came from zeroconf, which can raise on another device's bad packet.

    zeroconf also calls this project's code. So the error counts as zeroconf's only if zeroconf
    comes later in the traceback than any of this project's packages.
    """
    modules = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_tb(error.__traceback__))
    packages = (module.partition(".")[0] for module in modules)
    return [name for name in packages if name in (*_OUR_PACKAGES, "zeroconf")][-1:] == ["zeroconf"]


def crash_report(error: BaseException | None) -> str:
    """The traceback and the error's type. Its message is left out, as it could hold the seed."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__ if error else ""
