"""What a player sees and may do, worked out once for the terminal, the plain mode and the page.

Nothing in this package draws on a screen.
"""
