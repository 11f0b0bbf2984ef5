"""Lines of writing, and the order in which they are read."""
