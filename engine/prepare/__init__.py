"""From a picture to level, clean ink at a known scale."""
