"""Everything that builds the shipped models. Needs the `training` extra."""
