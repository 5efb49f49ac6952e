"""The text as tiles, and the replay of a vocabulary's merges."""
