"""Widgets and painting that more than one tab uses."""
