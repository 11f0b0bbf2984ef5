"""The measurements of docs/figures.md."""
