"""The right-hand pane: the typed copy, edited like any other text."""
