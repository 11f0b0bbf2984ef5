"""Renminbi banknotes: where they lie in a photo, their face values and their serial numbers."""
