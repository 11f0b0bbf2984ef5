"""Tengxie turns handwritten Chinese pages into typed text."""

__version__ = "0.1.0"
