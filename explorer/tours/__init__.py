"""Tour files and their captions."""
