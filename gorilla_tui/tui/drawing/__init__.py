"""The canvas, and the functions that draw on a canvas. This package holds no widgets."""
