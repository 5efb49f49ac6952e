"""Adapt: add tokens to a vocabulary or trim it, choose a size on evidence, and save the result."""
