"""The page for phones, tablets and televisions, and the server that a laptop runs for it."""
