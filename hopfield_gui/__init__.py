"""Associative memories that you can draw in, damage and watch."""
