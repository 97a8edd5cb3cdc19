"""The Pairs workspace."""
