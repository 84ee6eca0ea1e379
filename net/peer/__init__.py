"""One copy of the game on the network, with no sockets or clock of its own."""
