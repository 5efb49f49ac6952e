"""The tiles that every view shows tokens in: characters above, tokens below."""
