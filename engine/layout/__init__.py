"""From decoded characters to lines, blocks and paragraphs in reading order."""
