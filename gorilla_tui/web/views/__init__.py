"""Builds the page content that each phone is sent, from that phone's state and controls."""

from gorilla_tui.web.views.choose_screen import content_for, hello
from gorilla_tui.web.views.game import race_for

__all__ = ["content_for", "hello", "race_for"]
