"""Unigram training. `pruning.py` has the algorithm."""
