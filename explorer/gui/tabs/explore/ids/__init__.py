"""The Ids input."""
