"""GGUF files, as llama.cpp tokenizes with them. Start at `reader.py`."""
