"""Choosing a vocabulary: the catalogue, a Hub id, a file, or one of the user's own."""
