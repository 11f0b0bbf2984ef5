"""The immutable document, its pure edits and its stored form."""
