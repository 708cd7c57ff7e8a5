"""The real world: a wall clock, sound, and Chromium."""
