"""BPE training. Read `textbook.py` first: the other files do the same, faster."""
