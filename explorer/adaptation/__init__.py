"""Extend a vocabulary, and measure before and after."""
