"""Other tools' logs and audio, read as recordings."""
