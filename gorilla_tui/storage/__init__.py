"""Reads and writes the app's files: settings, scores, saved games and saved tables."""
