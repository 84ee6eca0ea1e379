"""The one laptop at a table that runs the engine."""
