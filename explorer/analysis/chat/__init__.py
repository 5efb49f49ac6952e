"""Chat messages, rendered by the template of a model."""
