"""Finding a new host, or going on without the missing."""
