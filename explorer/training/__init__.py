"""Building vocabularies. `trainer` is the way in, and `textbook` the place to start reading."""
