"""What `import explorer` offers to scripts and notebooks. Nothing here imports Qt."""
