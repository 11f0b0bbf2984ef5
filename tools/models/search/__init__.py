"""Fitting the weights of the search on generated pages by the tuning writers."""
