"""What each phone is shown."""

from gorilla_tui.web.views.game import race_for
from gorilla_tui.web.views.stages import frame_for, hello

__all__ = ["frame_for", "hello", "race_for"]
