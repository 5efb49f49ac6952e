"""From ids back to text: reading what was pasted, decoding it, comparing it with a text."""
