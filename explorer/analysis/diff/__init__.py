"""How two tokenizers differ, with a short text that proves each difference."""
