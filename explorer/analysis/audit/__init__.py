"""What is wrong with a sequence that is to be trained on."""
