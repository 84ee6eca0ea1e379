"""The `--plain` front end: the game as lines of text, for screen readers and basic terminals."""
