"""Artificial handwriting: pen traces, a pen, and what scanning does to ink."""
