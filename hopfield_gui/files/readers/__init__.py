"""One reader for each kind of pattern file."""
