"""What is kept on disk: settings, the record and saved games."""
