"""What the same text costs in different languages, and why."""
