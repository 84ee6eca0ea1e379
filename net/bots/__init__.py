"""Runs bots: the bots that a host seats, and the bot that plays a whole laptop with no screen."""
