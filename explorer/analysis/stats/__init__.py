"""What a data set costs: tokens per row, by vocabulary and by group."""
