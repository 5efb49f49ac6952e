"""A whole vocabulary described for a reader: its make-up, a search, and how tokens relate."""
