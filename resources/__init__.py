"""Examples and icons: data, not code."""
