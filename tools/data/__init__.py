"""Convert public data sets into the DATA folder that docs/models.md describes."""
