"""The terminal front end. Only this package imports Textual."""
