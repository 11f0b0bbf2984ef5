"""From a picture to text lines: the page's outline, its normalised ink and its line images."""
