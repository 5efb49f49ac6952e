"""Checks one vocabulary for faults, alone or on a data set."""
