"""Explore in a tour or a presentation: one text, large, and nothing else."""
