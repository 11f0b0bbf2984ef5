"""Recognition, the document and its exports. Nothing here imports Qt."""
