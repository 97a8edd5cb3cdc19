"""Learning rules: from patterns to weights."""
