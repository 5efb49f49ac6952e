"""A reader for each format of table. `corpus/tables.py` chooses among them."""
