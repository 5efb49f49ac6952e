"""The selected token, and why it is one."""
