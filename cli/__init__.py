"""The commands of `tengxie`."""
