"""How a token, a number and a sentence are written."""
