"""Decides whether a candidate policy replaces the incumbent."""
