"""What transformers makes of a model's folder: its choice of class, and that class's pipeline."""
