"""Adapt: add tokens to a vocabulary, choose how many on evidence, and save the result."""
