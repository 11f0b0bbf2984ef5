"""Cut a line into candidate boxes, and choose the best path through them."""
