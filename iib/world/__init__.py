"""Plays a script against an agent, and writes the evidence."""
