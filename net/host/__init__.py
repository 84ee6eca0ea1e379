"""What the host does. The host is the one laptop that changes the table and runs the engine."""
