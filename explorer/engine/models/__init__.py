"""The four ways to cut a pre-token: BPE, Unigram, WordPiece and word-level."""
