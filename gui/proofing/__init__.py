"""The text, and the guided check."""
