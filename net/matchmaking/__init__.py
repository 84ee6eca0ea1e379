"""Chooses which table to join, when two tables merge, and which saved games can be resumed."""
