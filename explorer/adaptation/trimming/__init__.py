"""Trim a vocabulary to some scripts or some data.

`ranking.py` puts the tokens in the order in which they are kept, `trimmed.py` builds the vocabulary
of the first so many, and `report.py` is the way in.
"""
