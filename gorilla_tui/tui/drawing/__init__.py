"""The canvas, and the functions that draw on it. Nothing here is a widget."""
