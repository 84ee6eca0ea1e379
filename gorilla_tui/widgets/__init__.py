"""Textual widgets, and the canvas that the pictures among them are drawn on."""
