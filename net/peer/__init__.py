"""The network side of one running copy of the game. It has no sockets or clock of its own."""
