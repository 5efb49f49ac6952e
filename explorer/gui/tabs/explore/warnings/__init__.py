"""The warnings on the sequence on show."""
