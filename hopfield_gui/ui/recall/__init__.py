"""The Recall workspace."""
