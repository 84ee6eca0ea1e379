"""Times a slap: the key press on the player's side, and the reaction time on the host."""
