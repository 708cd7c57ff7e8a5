"""Wires agents, worlds, labels and the judge together."""
