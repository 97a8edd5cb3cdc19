"""The one-layer memory that maps one picture to another."""
