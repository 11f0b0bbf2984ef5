"""`tengxie train`, `evaluate` and `study`: SVMs on a user's own characters."""
