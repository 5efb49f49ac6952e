"""The model's embedding table: which tokens are alike, and which were never trained."""
