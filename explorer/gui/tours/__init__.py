"""Guided tours, which drive the real tabs a step at a time."""
