"""Presentation mode: one view, enlarged to fill the screen."""
