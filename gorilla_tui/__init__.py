"""The command line, the screens and what is kept on disk. Every name here is private."""
