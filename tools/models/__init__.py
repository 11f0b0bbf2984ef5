"""Building the shipped models and assets."""
