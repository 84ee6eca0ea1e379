"""What the laptops of a running game do when they lose its host: find or elect one, or fork."""
