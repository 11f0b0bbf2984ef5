"""Over-segmentation, the lattice of candidate characters, the beam search and confidence."""
