"""A peer's interfaces: intents from a screen, scenes to the screen, and the store for games."""
