"""Playing with no person: for one seat, or for a whole laptop."""
