"""Recordings made from other tools' logs, one file a format."""
