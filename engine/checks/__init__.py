"""Checks on what a contract says. They point at characters and never change them."""
