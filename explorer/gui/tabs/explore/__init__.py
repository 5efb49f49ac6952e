"""The Explore tab: a text, its tokens, and how they came about."""
