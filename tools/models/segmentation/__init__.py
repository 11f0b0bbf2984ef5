"""Generated pages with exact masks, and the two segmentation networks that learn from them."""
