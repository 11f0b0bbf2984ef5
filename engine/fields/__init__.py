"""Amounts, dates and people. The checks point at characters and never change them."""
