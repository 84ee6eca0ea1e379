"""The full-screen terminal front end. Only this package imports Textual."""
