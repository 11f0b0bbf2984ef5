"""Training a model of the user's own characters, and choosing one."""
