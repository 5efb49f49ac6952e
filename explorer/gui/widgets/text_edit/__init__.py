"""A text editor that keeps every character exactly as it was given."""
