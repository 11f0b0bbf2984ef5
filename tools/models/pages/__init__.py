"""Generated pages with known text and boxes, for tuning and measuring."""
