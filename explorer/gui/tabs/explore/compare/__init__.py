"""The Compare panel: several vocabularies on one text."""
