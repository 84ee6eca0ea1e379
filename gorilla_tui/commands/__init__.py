"""One module for each command, imported on demand. Each has `run(arguments)`."""


class Failure(Exception):
    """Ends the program with this one line, and exit code 1."""
