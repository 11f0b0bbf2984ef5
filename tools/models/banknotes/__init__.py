"""Fit the banknote models."""
