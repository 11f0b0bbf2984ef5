"""Copying, exporting and printing."""
