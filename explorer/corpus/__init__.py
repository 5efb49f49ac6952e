"""Texts, tables and data sets as people save them."""
