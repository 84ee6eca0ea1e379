"""Which errors end the app, and what may be said of them."""

import traceback


def is_a_strangers_fault(error: BaseException | None) -> bool:
    """zeroconf parses packets in the loop's callbacks, where a bad one can raise."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    return any("zeroconf" in frame.filename for frame in frames)


def crash_report(error: BaseException | None) -> str:
    """Neither values nor the error's own words: either could hold the seed."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__ if error else ""
