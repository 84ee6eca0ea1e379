"""Textual screens. Each is handed the state, lists its keys, and posts what the player asks for."""
