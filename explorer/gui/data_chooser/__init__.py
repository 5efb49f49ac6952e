"""Choosing data: files or a folder, the sheet, the columns and the encoding."""
