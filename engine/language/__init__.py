"""The character language model and the conventions of written Chinese."""
