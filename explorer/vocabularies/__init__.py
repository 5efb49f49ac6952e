"""Where vocabularies come from: the catalogue, the Hub, the user's library."""
