"""How many tokens, characters and bytes a text has."""
