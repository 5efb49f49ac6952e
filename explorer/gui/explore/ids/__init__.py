"""The Ids panel."""
