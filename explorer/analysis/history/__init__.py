"""How a BPE vocabulary would cut a text if it had only its first merges."""
