"""A laptop's or a phone's side of its connection to the host. The host's screen is a guest too."""
