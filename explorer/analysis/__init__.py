"""Measurements and descriptions of texts, encodings and vocabularies."""
