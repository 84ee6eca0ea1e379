"""The real peer logic on a seeded, imaginary network."""
