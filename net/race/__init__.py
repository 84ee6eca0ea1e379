"""Timing a slap: on the player's laptop, and on the host."""
