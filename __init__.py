"""Tengxie turns handwritten Chinese pages into typed text."""

__version__ = "0.2.0"
