"""The Train tab: choose a corpus, train, and watch the history forwards and backwards."""
