"""The pattern editor: a grid to look at, a canvas to draw on, and the tools."""
