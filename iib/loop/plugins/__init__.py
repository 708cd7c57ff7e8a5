"""Decisions that go beyond the written rules. A policy names them under `[plugins]`, and `iib evolve` tries them."""
