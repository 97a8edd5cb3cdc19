"""Patterns and projects, read and written."""
