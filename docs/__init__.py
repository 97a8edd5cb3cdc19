"""The manual, shipped with the program so that Help opens offline."""
