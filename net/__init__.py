"""Lets laptops find each other and share one game. Other projects should not import this."""
