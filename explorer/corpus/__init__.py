"""Texts, tables and data sets as people save them. `corpus.Corpus` is the way in."""
