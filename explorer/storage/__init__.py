"""The user's folders, the one way to write a file, and the workspace."""
