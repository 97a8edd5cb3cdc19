"""A look inside the memory: its weights, its overlaps and its attractors."""
