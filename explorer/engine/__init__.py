"""Text to tokens with spans: the one pipeline behind every format and trainer."""
