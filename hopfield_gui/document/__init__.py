"""What the user is working on, and the edits to it."""
