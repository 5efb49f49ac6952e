"""The Warnings panel."""
