"""Text that people read or type: translation, the game's sentences, and network addresses."""
