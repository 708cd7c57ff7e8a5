"""Recording format 1."""
