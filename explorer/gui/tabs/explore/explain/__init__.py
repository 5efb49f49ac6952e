"""The Explain panel: the stages of the pipeline, and the steps of the model."""
