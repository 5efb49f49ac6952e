"""Where vocabularies cut one text differently."""
