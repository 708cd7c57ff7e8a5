"""What the world plays. Holds no labels."""
