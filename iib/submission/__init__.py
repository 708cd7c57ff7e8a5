"""Packing a run, and checking one by recomputing it."""
