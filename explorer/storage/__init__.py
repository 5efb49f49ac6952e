"""The user's folders, atomic writes, and the workspace."""
