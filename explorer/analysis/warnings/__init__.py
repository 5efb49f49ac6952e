"""What in a text may surprise its author, and how to fix it."""
