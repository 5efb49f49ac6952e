"""A text editor that keeps its text exact and paints token bands under it."""
