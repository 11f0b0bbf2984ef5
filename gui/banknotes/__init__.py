"""Banknotes in the window: their outlines on the picture, and the table."""
