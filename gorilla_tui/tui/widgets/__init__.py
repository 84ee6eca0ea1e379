"""The Textual widgets. Most of them draw themselves on a canvas."""
