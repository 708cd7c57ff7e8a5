"""Adopting a policy only on strict held-out improvement."""
