"""A laptop's side of its connection to the host. The host's own seat has one too."""
