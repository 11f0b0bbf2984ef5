"""The open document: its history, its background reading and its files."""
