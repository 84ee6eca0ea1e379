"""A laptop's phones: who plays on each, and what it is doing. Nothing here speaks HTTP."""
