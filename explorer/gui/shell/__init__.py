"""The main window, its menus and autosave."""
