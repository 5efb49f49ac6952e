"""The Text input: the editor, its file and its switches."""
