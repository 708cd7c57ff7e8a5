"""Speech edges and clock alignment."""
