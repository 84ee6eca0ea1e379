"""Laptops finding each other and keeping one game. Every name here is private."""
