"""Copying and saving what the tabs show. Nothing here is imported until a menu opens."""
