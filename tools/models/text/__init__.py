"""Text for the language model and for generated pages."""
