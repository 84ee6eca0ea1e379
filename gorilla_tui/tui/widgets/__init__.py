"""Textual widgets. Most draw themselves on a canvas."""
