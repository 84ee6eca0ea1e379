"""The parts that screens are drawn with, and the Textual screen that shows them."""
