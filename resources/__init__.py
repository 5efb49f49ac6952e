"""Samples, tours and icons."""
