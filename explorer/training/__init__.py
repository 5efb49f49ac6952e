"""Trains vocabularies.

Start with `bpe/textbook.py`, which is the whole BPE algorithm on one page. `trainer.py` runs a
training, and `trainer_table.py` lists the kinds that there are.
"""
