"""Many seeded trials, and their statistics."""
