"""Textual screens. Each is handed the state, lists its keys, and passes on what they ask for."""
